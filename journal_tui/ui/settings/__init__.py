"""The settings file: what it may say, reading it, and changing it."""
