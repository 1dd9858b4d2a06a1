"""What both games stand on: dice, fate, refusals, questions and the raid."""
