"""The cast's pages, names and ties."""
