"""What each part of the colony's page shows, worked out so that templates only lay it out."""
