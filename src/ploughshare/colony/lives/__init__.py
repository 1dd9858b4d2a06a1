"""What is kept of each settler's life: kin, gear of their own, and the horns that they stood."""
