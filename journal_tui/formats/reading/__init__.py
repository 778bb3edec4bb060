"""Reading manuscripts as people have them, into the dialect that chapters are written in."""
