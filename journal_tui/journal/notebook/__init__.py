"""The notebook: pages, the links between them, and chapters' plans."""
