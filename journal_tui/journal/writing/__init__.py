"""Aids to writing: search, spelling, goals, statistics and prompts."""
