"""Keys in order, commands, dialogs and the footer. It knows nothing of campaigns."""
