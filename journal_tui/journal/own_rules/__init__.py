"""The fields, rolls and decks that a writer adds to a campaign through forms, as an overlay of format 2."""
