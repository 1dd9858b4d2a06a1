"""The sections of the colony's rules that hold the numbers for the engine's own mechanics."""
