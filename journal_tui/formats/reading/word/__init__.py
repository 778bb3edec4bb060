"""Word documents: `stream` reads the XML into paragraphs, and `layout` writes those as Markdown."""
