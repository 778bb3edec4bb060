"""The cast, its relationships, and search."""
