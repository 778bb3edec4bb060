"""The story's own time: calendars, what time it is, and reading a time as it is typed."""
