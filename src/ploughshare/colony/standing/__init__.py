"""Standing orders and planned buildings: what the player has ordered ahead of time.

They act through the checks and effects that `engine` has for ordinary commands, and roll no dice.
"""
