"""What an import can only guess. Each kind has a flag of its name, and a row in the app's preview."""

from typing import NamedTuple

from journal_tui.prose.phrases import listed


class Readings(NamedTuple):
    yes: str
    no: str


KINDS = {
    "split": Readings("Headings start chapters", "Each file is one chapter, whatever its headings"),
    "chapter-lines": Readings(
        "Lines that look like titles start chapters", "Lines that look like titles are only text"
    ),
    "parts": Readings("Chapters are grouped in parts", "There are no parts"),
    "title-page": Readings(
        "The opening lines are a title page",
        "The opening lines are a chapter",
    ),
    "reading-order": Readings("Files are in reading order", "Files are in the order of their names"),
    "front-matter": Readings("The top block is front matter", "The top block is text, between scene breaks"),
    "unwrap": Readings("Wrapped lines are joined into paragraphs", "Lines end where they do in the file"),
    "dialogue": Readings(
        "Lines that start with a dash are dialogue", "Lines that start with a dash are lists"
    ),
    "indents": Readings("An indent starts a paragraph", "Indented lines are verse"),
    "gap-breaks": Readings(
        "Gaps between paragraphs are scene breaks", "Gaps between paragraphs are only spacing"
    ),
    "ornaments": Readings("Ornaments are scene breaks", "Ornaments are text"),
}


class Guess(NamedTuple):
    """One guess, made alike for all of `files`."""

    kind: str
    likely: bool
    taken: bool
    """The same, unless the writer has said otherwise."""
    files: list[str]
    example: str

    @property
    def reading(self) -> str:
        return KINDS[self.kind].yes if self.taken else KINDS[self.kind].no

    @property
    def other_reading(self) -> str:
        return self._replace(taken=not self.taken).reading

    @property
    def flag(self) -> str:
        """The one that turns it round."""
        return f"--no-{self.kind}" if self.taken else f"--{self.kind}"

    @property
    def where(self) -> str:
        return f"{some_of(self.files)}: {self.example}" if self.example else some_of(self.files)


def some_of(files: list[str]) -> str:
    return listed(files if len(files) < 4 else [*files[:2], f"{len(files) - 2:,} more files"])
