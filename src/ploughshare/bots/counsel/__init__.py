"""Counsel: the bot that searches."""
