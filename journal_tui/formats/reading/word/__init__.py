"""Word documents: `stream` reads a `package`'s XML into paragraphs, and `layout` writes those as Markdown."""
