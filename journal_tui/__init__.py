"""A campaign journal and character manager for the terminal."""
