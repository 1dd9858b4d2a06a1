"""Reading what an earlier release stored, or another tool has rewritten."""
