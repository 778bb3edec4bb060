"""Dice notation, rolling, exact odds and random tables."""
