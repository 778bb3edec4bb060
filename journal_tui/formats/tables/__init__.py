"""Readers for the random tables that people already have."""
