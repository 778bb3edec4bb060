"""What makes a story a book: pictures, footnotes, paragraphs and the title page."""
