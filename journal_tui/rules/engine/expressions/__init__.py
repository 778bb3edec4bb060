"""The expressions in a pack. They have no loops or calls of their own, and nothing here uses `eval`."""
