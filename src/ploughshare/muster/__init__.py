"""The Muster: the ten-turn prototype (M1 to M10)."""
