"""The colony game. Start at `engine`; `phases`, `orders` and `difficulties` hold the rules."""
