"""Backups, revisions and the trash."""
