"""Bringing files into the journal."""
