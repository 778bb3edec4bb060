"""The editor: a widget that draws a document, and its keys."""
