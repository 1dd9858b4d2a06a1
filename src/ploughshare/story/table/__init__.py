"""Table mode in words: rolls and their tables, battle briefs, rulings and the journal."""
