"""What comes of merging with other copies: news and conflicts."""
