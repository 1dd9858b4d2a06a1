class LabError(Exception):
    """A study cannot be run as it was asked for."""
