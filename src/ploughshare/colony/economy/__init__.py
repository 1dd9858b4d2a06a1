"""What the colony needs, has room for and makes."""
