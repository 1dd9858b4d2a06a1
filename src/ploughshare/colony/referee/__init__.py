"""Table mode's part of the engine: the referee's rulings, notes, and a start of one's own."""
