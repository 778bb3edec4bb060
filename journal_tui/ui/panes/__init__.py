"""What stands around the text, one file a pane, and how the room is shared out."""
