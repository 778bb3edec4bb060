"""Rows of styled text, the widget that shows them, themes, and plain terminals."""
