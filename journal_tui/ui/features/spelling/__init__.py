"""Spelling: a child process that holds the dictionary, and the way to it."""
