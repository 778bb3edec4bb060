"""Campaigns kept in Obsidian with the Iron Vault plugin."""
