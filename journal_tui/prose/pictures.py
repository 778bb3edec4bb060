"""Pictures in the text: `![The harbour](pictures/3fa9c2d41b07.png)`.

The address comes from the picture's bytes, and is also where a Markdown export puts the file.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

FOLDER = "pictures"
DIGITS = 12
"""Of the SHA-256, in an address."""
ADDRESS = re.compile(rf"{FOLDER}/([0-9a-f]{{{DIGITS}}})\.(png|jpg|gif|webp)")

_PICTURE = re.compile(rf"(?<!\\)!\[((?:\\.|[^\[\]\\\n]|\[[^\[\]\n]*\])*+)\]\(({ADDRESS.pattern})\)")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_MARKUP = re.compile(r"[\\`*\[\]<]|(?<![^\W_])_|_(?![^\W_])|(?<=[%=~])[%=~]|&(?=#?\w+;)")


class PlacedPicture(NamedTuple):
    """`start` and `end` take in all of its markup."""

    start: int
    end: int
    caption: str
    """As typed."""
    address: str

    @property
    def plain_caption(self) -> str:
        return _ESCAPE.sub(r"\1", self.caption)

    @property
    def label(self) -> str:
        """What the app shows for it. The caption starts in the same column as in its markup."""
        return f"▣ {self.caption or 'Picture'}"


def spell_picture(caption: str, address: str) -> str:
    """From a caption in plain words."""
    words = _MARKUP.sub(r"\\\g<0>", " ".join(caption.split()))
    return f"![{words}]({address})"


def find_pictures(text: str) -> Iterator[PlacedPicture]:
    """Those that the journal keeps."""
    for found in _PICTURE.finditer(text) if f"]({FOLDER}/" in text else ():
        yield PlacedPicture(*found.span(), found[1], found[2])


def portrait_in(page: str) -> PlacedPicture | None:
    return alone_on(page.partition("\n")[0])


def alone_on(line: str) -> PlacedPicture | None:
    """The picture that has the line to itself."""
    line = line.rstrip()
    return next((each for each in find_pictures(line) if (each.start, each.end) == (0, len(line))), None)
