"""A campaign's rules put together. The campaign holds them, so nothing here knows of it."""
