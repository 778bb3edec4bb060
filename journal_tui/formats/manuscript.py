"""A story ready to publish, as plain data. Every format is written from this and nothing else."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from journal_tui.formats.pictures import Picture
from journal_tui.formats.wording import BookWording, wording_in
from journal_tui.prose.text import clean_line
from journal_tui.story.records import ENTER, Line, Record
from journal_tui.story.upshots import briefly, entrances

Mechanics = Literal["none", "brief", "full"]
RollPlace = Literal["inline", "spoiler", "end"]


class Style(Struct, frozen=True, kw_only=True):
    portable: bool = False
    editable: bool = False
    front_matter: bool = False
    contents: bool = False
    notes: bool = False
    rolls: RollPlace = "inline"
    typography: bool = True
    for_posting: bool = False


class ShownRecord(Struct, frozen=True):
    """What is published of one record, with names filled in."""

    uid: str
    action: str
    result: str
    lines: list[Line]


class Card(Struct, frozen=True):
    plays: list[ShownRecord]
    group: str = ""

    @property
    def lines(self) -> list[Line]:
        """A group's brief sentences run on as one paragraph, with the detail after it."""
        lines = [line for play in self.plays for line in play.lines]
        if not self.group:
            return lines
        if self.group == ENTER and lines:
            return [Line(entrances([line.text for line in lines]), role="title")]
        brief = [line.text for line in lines if line.level == "brief"]
        told = " ".join([*(text + ("." if text[-1].isalnum() else "") for text in brief[:-1]), *brief[-1:]])
        return ([Line(told, "brief", "title")] if told else []) + [
            line for line in lines if line.level == "full"
        ]


Printed = str | Card
"""A passage as typed, notes included, or a card."""


class Profile(Struct, frozen=True):
    """A sheet, or an entry of the cast list. A row with no value is a heading."""

    name: str
    rows: list[tuple[str, str]]
    about: str = ""
    portrait: str = ""
    credits: list[str] = []
    """The values of those rows that are about the rules and not the person."""

    @property
    def summary(self) -> str:
        """The rows on one line."""
        parts = (
            f"{label}: {value} ·" if label and value else f"{label or value} ·" for label, value in self.rows
        )
        return " ".join(parts).removesuffix(" ·")


class ChapterLink(Struct, frozen=True):
    title: str
    target: str
    """The `anchor` of the chapter that it leads to."""


class BookChapter(Struct, frozen=True, kw_only=True):
    """A chapter; or in a gamebook, as much of one as lies between two choices."""

    title: str
    blocks: list[Printed]
    number: int = 1
    piece: int = 0
    """How many choices have come earlier in the same chapter."""
    part: str = ""
    """The title of the part that it is in."""
    opens_part: bool = False
    uid: str = ""
    pov: list[str] = []
    sheets: list[Profile] = []
    choices: list[ChapterLink] = []
    """Where the story forks. Without any, the next chapter follows on."""
    ending: bool = False
    """One of a branching story's last chapters."""
    back_matter: bool = False
    """It follows the story, whichever way that went."""

    @property
    def passages(self) -> list[str]:
        return [block for block in self.blocks if isinstance(block, str)]

    def with_passages(self, passages: list[str]) -> "BookChapter":
        new = iter(passages)
        return replace(self, blocks=[next(new) if isinstance(old, str) else old for old in self.blocks])

    @property
    def anchor(self) -> str:
        return anchor(self.number, self.piece)


class ContentsLine(Struct, frozen=True):
    """A line of the contents: a chapter, or a part with its chapters."""

    link: ChapterLink
    chapters: list[ChapterLink] = []


class Manuscript(Struct, frozen=True, kw_only=True):
    title: str
    chapters: list[BookChapter]
    uid: str = ""
    author: str = ""
    subtitle: str = ""
    dedication: str = ""
    cover: str = ""
    language: str = "en"
    one_enter: bool = False
    pictures: dict[str, Picture] = {}
    """By address. One that isn't here is published as its caption."""
    ruleset: str = ""
    words: int = 0
    cast: list[Profile] = []
    excerpt: bool = False
    """One chapter that stands alone under its own title, with no title page."""
    files: dict[str, str] = {}
    """In a folder, the file that holds each anchor."""

    listed: list[BookChapter] = []
    """For a folder's front page, which has no chapters of its own: the chapters in its contents."""

    @property
    def wording(self) -> BookWording:
        return wording_in(self.language)

    @property
    def byline(self) -> str:
        return self.author and self.wording.byline.format(self.author)

    @property
    def front_cover(self) -> str:
        return self.cover if self.cover in self.pictures and not self.excerpt else ""

    def texts(self) -> Iterator[str]:
        """All its prose."""
        yield self.dedication
        yield from (text for chapter in self.chapters for text in chapter.passages)
        yield from (person.about for person in self.cast)

    @property
    def contents(self) -> list[ContentsLine]:
        listed: list[ContentsLine] = []
        part = ""
        for chapter in self.listed or self.chapters:
            link = ChapterLink(chapter.title, chapter.anchor)
            if chapter.part and (chapter.opens_part or chapter.part != part):
                listed.append(ContentsLine(ChapterLink(chapter.part, chapter.anchor), [link]))
            elif chapter.part:
                listed[-1].chapters.append(link)
            else:
                listed.append(ContentsLine(link))
            part = chapter.part
        return listed

    def part_heading(self, chapter: BookChapter) -> str:
        """What stands above its title. A chapter that stands alone has nothing there."""
        return chapter.part if chapter.opens_part and not self.excerpt else ""

    @property
    def heading(self) -> str:
        return self.chapters[0].title if self.excerpt else self.title

    @property
    def chapter_level(self) -> int:
        return 1 if self.excerpt else 2

    @property
    def back_matter_level(self) -> int:
        """That of the parts, if there are any, or it would seem to be in the last of them."""
        return 1 if any(map(self.part_heading, self.chapters)) else self.chapter_level

    def level_of(self, chapter: BookChapter) -> int:
        return self.back_matter_level if chapter.back_matter else self.chapter_level


def anchor(number: int, piece: int = 0) -> str:
    return f"chapter-{number}-{piece + 1}" if piece else f"chapter-{number}"


def published(
    record: Record, uid: str, mechanics: Mechanics, secrets: bool, fill: Callable[[str], str]
) -> ShownRecord:
    told = record if secrets else record.without_secrets()
    lines = [
        Line(text, line.level, line.role)
        for line in {"none": [], "brief": briefly(told).lines, "full": told.lines}[mechanics]
        if line.role != "prompt" and (text := clean_line(fill(line.text)))
    ]
    return ShownRecord(uid, record.request.action, record.roll.result if record.roll else "", lines)


def gather(items: Iterable[str | tuple[ShownRecord, str]]) -> list[Printed]:
    """Blocks from passages and (play, group) pairs. Empty ones go, and a group becomes one card."""
    blocks: list[Printed] = []
    for item in items:
        if isinstance(item, str):
            blocks += [item] if item.strip() else []
            continue
        play, group = item
        last = blocks[-1] if blocks else None
        if play.lines and group and isinstance(last, Card) and last.group == group:
            last.plays.append(play)
        elif play.lines:
            blocks.append(Card([play], group))
    return blocks
