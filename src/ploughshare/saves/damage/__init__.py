"""Noticing harm to the database, and making it good from backups and second copies."""
