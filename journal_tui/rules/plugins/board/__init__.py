"""A board game of rooms, decks, duels and exams, for people and computer players."""
