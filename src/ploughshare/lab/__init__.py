"""Many campaigns played by bots, and what they show about a rule set."""
