"""Moves, sheets and relationships."""
