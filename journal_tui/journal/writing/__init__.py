"""Aids to writing: search, replace, statistics and prompts."""
