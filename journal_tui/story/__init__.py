"""Chapters, entries, records and the fold, as plain types."""
