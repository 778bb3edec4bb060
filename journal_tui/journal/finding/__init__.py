"""What a writer means by a few typed words: a move, a table or a generator."""
