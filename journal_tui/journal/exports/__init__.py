"""Taking the story out of the journal."""
