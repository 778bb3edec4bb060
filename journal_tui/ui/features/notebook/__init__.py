"""The notebook's pages and links, and chapters' plans."""
