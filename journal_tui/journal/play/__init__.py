"""Playing moves and keeping sheets, by a campaign's rules and tables."""
