"""Packs of format 1, which are translated for the engine as they load."""
