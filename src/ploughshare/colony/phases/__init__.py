"""The five phases of a turn (T1), a file each."""
