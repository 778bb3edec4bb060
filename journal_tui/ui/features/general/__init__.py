"""Campaigns, chapters, help and the tour."""
