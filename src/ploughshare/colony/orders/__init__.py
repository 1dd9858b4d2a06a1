"""What the player may order: for each command, its check and its effect."""
