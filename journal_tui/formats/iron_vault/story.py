"""Prose with the plugin's mechanics in it, in blocks or inline: as passages and cards, or as text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from journal_tui.formats.iron_vault.inline import grouped, read_inline, spoken
from journal_tui.formats.iron_vault.kdl import Node, parse
from journal_tui.formats.iron_vault.mechanics import is_remark, read_nodes
from journal_tui.formats.iron_vault.notes import without_links
from journal_tui.formats.passages import trimmed
from journal_tui.prose.notes import as_note
from journal_tui.story.records import Record

_MECHANICS = ("iron-vault-mechanics", "mechanics")
_APART = re.compile(
    r"^(?P<margin>[ \t>]*)(?:[-*+] +)?(?P<fence>`{3,}+|~{3,}+)[ \t]*(?P<language>[^`\n]*)\n"
    r"(?P<inside>(?:.*\n)*?)(?:(?P<closed>[ \t>]*(?P=fence)[`~]*[ \t]*$)|.*\Z)|%%(?s:.*?)%%",
    re.MULTILINE,
)
_CODE = re.compile(r"(?<![`\\])(`++)(.+?)(?<!`)\1(?!`)")
_MARGIN = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)]|#+) +)?")
_SENTENCE_END = re.compile(r"(?:[.!?…:。！？]|%%)[\"'”’»)*_]*\s*\Z")
_WORDS = re.compile(r"[^\W_]")
_NEARBY = 2000


@dataclass
class Story:
    blocks: list[str | Record] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    """Of what was met: "inline", "remarks", "widgets" and "unread"."""
    foreign: list[str] = field(default_factory=list)
    """The languages of fenced blocks that are left as they are."""

    @property
    def remarks(self) -> list[str]:
        said = {
            "inline": "Iron Vault's inline mechanics became cards",
            "remarks": "out-of-character remarks became %%notes%%",
            "widgets": "blocks that only draw Iron Vault's widgets became %%notes%%",
            "unread": "inline mechanics that can't be read became %%notes%%",
        }
        return [clause for kind, clause in said.items() if self.counts[kind]]


def read_story(text: str) -> Story:
    """A card stands where its roll did, but never cuts a sentence, a speech or a table in two."""
    return _Reader(text, as_text=False).story


def as_page(text: str) -> str:
    """A page has no cards, so it gets their words."""
    return "".join(map(str, _Reader(text, as_text=True).story.blocks))


class _Reader:
    def __init__(self, text: str, as_text: bool) -> None:
        self.story, self._as_text = Story(), as_text
        self._prose: list[str] = []
        self._waiting: list[Node] = []
        done = 0
        for found in _APART.finditer(text):
            language = (found["language"] or "").strip()
            if language and not (found["closed"] and language.startswith((*_MECHANICS, "iron-vault-"))):
                self.story.foreign.append(language)
            elif language:
                self._read_lines(text[done : found.start()])
                self._read_block(found, language)
                done = found.end()
                continue
            self._read_lines(text[done : found.start()])
            self._prose.append(found[0])
            done = found.end()
        self._read_lines(text[done:])
        self._place_cards()
        self._end_passage()

    def _read_block(self, block: re.Match[str], language: str) -> None:
        inside = re.sub(r"(?m)^[ \t>]*", "", block["inside"]) if ">" in block["margin"] else block["inside"]
        if language not in _MECHANICS:
            self.story.counts["widgets"] += 1
            self._prose.append(block["margin"] + as_note(" ".join([language, *inside.split()])))
            return
        nodes = parse(inside)
        while nodes and is_remark(nodes[0]):
            self._prose += [self._remark(" ".join(map(str, nodes.pop(0).arguments))), "\n"]
        self._place_cards()
        cards = read_nodes(nodes)
        if self._as_text:
            self._prose.append(
                "\n".join(block["margin"] + line for card in cards for line in _lines_of(card))
            )
        else:
            self._add(cards)

    def _read_lines(self, text: str) -> None:
        if "`iv-" not in text and not self._waiting:
            self._prose.append(text)
            return
        for line in text.splitlines(keepends=True):
            is_row = line.lstrip("> \t").startswith("|")
            if not is_row and self._at_line_start:
                self._place_cards()
            self._read_line(line, is_row)

    @property
    def _at_line_start(self) -> bool:
        return next(filter(None, reversed(self._prose)), "\n").endswith("\n")

    def _read_line(self, line: str, is_row: bool) -> None:
        pieces = list(self._pieces(line))
        if len(pieces) == 1 and isinstance(pieces[0], str):
            self._prose.append(pieces[0])
            return
        margin = found[0] if self._at_line_start and (found := _MARGIN.match(line)) else ""
        prose = "".join(piece for piece in pieces if isinstance(piece, str)).casefold()
        said = ""
        for index, piece in enumerate(pieces):
            if isinstance(piece, str):
                said = _joined(said, piece) if index else piece.removeprefix(margin)
            elif self._as_text:
                said = _joined(said, "; ".join(map(_in_a_line, read_nodes(grouped(piece)))) + " ")
            else:
                self._waiting += piece
                rest = "".join(each for each in pieces[index + 1 : index + 4] if isinstance(each, str))
                if is_row or "#" in margin or not _can_cut(said, rest):
                    words = (each for each in map(spoken, piece) if each.casefold() not in prose)
                    said = _joined(said, " ".join(filter(None, words)))
                elif _WORDS.search(rest):
                    self._prose.append(margin + said.rstrip() if said.strip() else "")
                    self._place_cards()
                    said = ""
        if said.strip() or self._as_text:
            self._prose.append(margin + re.sub(r"[ \t]+(?=\n)", "", said))

    def _pieces(self, line: str) -> Iterator[str | list[Node]]:
        """Text, with its remarks made notes, and runs of mechanics with only spaces between them."""
        text, done = "", 0
        run: list[Node] = []
        for code in _CODE.finditer(line):
            if not (inside := code[2].strip()).startswith("iv-") or ":" not in inside:
                continue
            text, done = text + line[done : code.start()], code.end()
            if (node := read_inline(inside)) is None:
                self.story.counts["unread"] += not inside.startswith("iv-ooc:")
                text += self._remark(inside[7:]) if inside.startswith("iv-ooc:") else as_note(inside)
                continue
            self.story.counts["inline"] += 1
            if text.strip() or not run:
                yield from [run] if run else []
                yield text
                run = []
            run, text = [*run, node], ""
        yield from [run] if run else []
        yield text + line[done:]

    def _remark(self, text: str) -> str:
        self.story.counts["remarks"] += 1
        return as_note(without_links(text))

    def _place_cards(self) -> None:
        if self._waiting:
            self._add(read_nodes(grouped(self._waiting)))
            self._waiting = []

    def _add(self, cards: list[Record]) -> None:
        if cards:
            self._end_passage()
            self.story.blocks += cards

    def _end_passage(self) -> None:
        text, self._prose = "".join(self._prose), []
        if self.story.blocks or self.story.counts:  # the empty lines of a quote that stood around a card
            text = re.sub(r"\A(?:[ \t>]*\n)+", "", text)
            while (parts := text.rpartition("\n"))[1] and not parts[2].strip("> \t"):
                text = parts[0]
        self.story.blocks += [passage] if (passage := trimmed(text)) else []


def _can_cut(before: str, after: str) -> bool:
    """Between two sentences, outside any speech, emphasis or brackets; or with no words on one side."""
    if not (before.strip() and after.strip()):
        return True
    before = before[-_NEARBY:]
    pairs = (before.count(opening) - before.count(closing) for opening, closing in ("“”", "«»", "()", "[]"))
    stars = len(re.findall(r"\*+|(?<!\w)_+|_+(?!\w)", before))
    return _SENTENCE_END.search(before[-20:]) is not None and not (
        any(pairs) or before.count('"') % 2 or stars % 2
    )


def _joined(before: str, after: str) -> str:
    """With one space where mechanics have been taken out, and none before punctuation."""
    head, tail = before.rstrip(" \t"), after.lstrip(" \t")
    tight = not head or not tail.strip() or tail[0] in ".,;:!?)”’" or head[-1] in "(“‘"
    opened = head.endswith(('"', "*", "_")) and before == head and not after[:1].isspace()
    return head + ("" if tight or opened or (tail[0] in '"*_' and tail == after) else " ") + tail


def _lines_of(card: Record) -> list[str]:
    title, *rest = card.lines
    return [
        f"- {title.text}",
        *(f"  - {as_note(each.text) if each.secret else each.text.strip()}" for each in rest),
    ]


def _in_a_line(card: Record) -> str:
    title, *rest = (line.text.strip() for line in card.without_secrets().lines)
    return f"{title} ({'; '.join(rest)})" if rest else title
