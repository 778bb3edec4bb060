"""One parsed manuscript, and a module for each format in or out."""
