"""The one merge: of two devices, an archive, an edited file or a second window. See docs/merging.md."""
