"""Was it the dice, or the player? A campaign's chances, luck and judgement, moon by moon."""
