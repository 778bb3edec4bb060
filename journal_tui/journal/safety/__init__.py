"""Checking a journal, and getting text back."""
