"""Only what is peculiar to one kind of game, and so is not in the engine."""
