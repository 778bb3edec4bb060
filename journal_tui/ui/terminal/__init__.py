"""The terminal itself: reading its keys, and ending well when it goes away."""
