"""The journal file and the other files that we keep."""
