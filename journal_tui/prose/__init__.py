"""The Markdown dialect, word counts and the editor's document model."""
