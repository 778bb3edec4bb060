"""Syncing with a place, joining a campaign there, and the inbox."""
