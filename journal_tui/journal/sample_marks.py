"""The settings that a sample campaign carries."""

SAMPLE = "sample"
"""Which sample it is, so that it is known after a rename."""

TOUR_STEP = "local/tour"
"""The step of the tour that the writer has reached. Without it there is no tour."""
