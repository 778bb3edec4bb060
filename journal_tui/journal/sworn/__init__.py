"""Setting up and furnishing a game from Datasworn: truths, generators, sectors and the rulebook's pages."""
