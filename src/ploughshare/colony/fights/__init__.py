"""Those who threaten the colony, and how it meets them."""
