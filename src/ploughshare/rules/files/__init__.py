"""Rules files: from their text to keys, from keys to rules, and back. `loading` joins these up."""
