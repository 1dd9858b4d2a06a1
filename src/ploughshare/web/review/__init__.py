"""The review of a campaign, and counsel's second opinion in play."""
