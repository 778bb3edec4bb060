"""How the rest of the program talks to a game: its state, its actions, their questions, and its views."""
