"""Restricted play: what the steward loses when one choice is forbidden it, on the same dice."""
