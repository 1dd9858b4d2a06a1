"""Whether an imported game, or one whose rules the referee changes, could have been played."""
