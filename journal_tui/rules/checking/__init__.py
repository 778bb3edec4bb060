"""Finding every mistake in a rule pack, and the line that it is on."""
