"""The colony game. Start at `engine`; `turn`, `phases`, `orders` and `fights` hold the rules."""
