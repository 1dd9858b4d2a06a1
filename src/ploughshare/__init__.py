"""Ploughshare, a turn-based colony game. The public Python API is `ploughshare.play`."""

__version__ = "0.2.0"
