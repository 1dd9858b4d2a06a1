"""What a rules file can add to the game: its records, and the small language that they speak."""
