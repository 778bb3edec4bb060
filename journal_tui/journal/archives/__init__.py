"""A whole campaign as one file, to restore it or to keep two copies in step."""
