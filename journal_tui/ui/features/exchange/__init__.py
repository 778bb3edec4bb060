"""Export, import, packs and tables."""
