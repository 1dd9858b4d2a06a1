"""The colony's public state: all that a player may know, and nothing else."""
