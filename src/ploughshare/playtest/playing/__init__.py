"""A tester's season or colony: its briefing, its play, and its replay from the record."""
