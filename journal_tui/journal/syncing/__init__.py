"""Keeping the copies of a campaign in step through a place. The merging itself is `merging`'s."""
