"""The open campaign: its texts, their saving, the game at the cursor, and what happens to them."""
