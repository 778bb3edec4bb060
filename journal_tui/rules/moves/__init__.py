"""Games of moves: roll and add a stat, read the result, choose what it brings."""
