"""The outline and the past."""
