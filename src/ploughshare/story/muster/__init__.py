"""The Muster put into words: its solution, its plans and a season in hindsight."""
