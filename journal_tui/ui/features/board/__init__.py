"""Sitting down to a board game: its picture, the pace of a month, and learning it."""
