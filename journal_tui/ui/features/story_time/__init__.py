"""The story's own time: its timeline, its calendar and people's ages."""
