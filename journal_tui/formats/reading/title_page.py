"""What stands under a book's title: its author, its contents, and other lines that are no chapter."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from journal_tui.formats.passages import plain_words, trimmed
from journal_tui.formats.reading.chapter_names import is_title_line
from journal_tui.formats.reading.masking import Mask
from journal_tui.formats.reading.ornaments import is_rule
from journal_tui.prose.dialect import parser
from journal_tui.prose.notes import NOTE, as_note, without_notes
from journal_tui.prose.pictures import portrait_in
from journal_tui.prose.text import clean_line

INLINE_FOOTNOTE = r"\^\[(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*+\]"
_AUTHOR = "authors?|auteur|autrice|autora?|autorin|autore|автор|作者|著者|written by|by"
_LABELS = {"author": _AUTHOR, "title": "title|titre|titel|t[ií]tulo|titolo", "subtitle": "subtitle"}
_LABELLED = re.compile(r"([^\W\d][\w '’/()-]{1,24}?) ?[:：]\s*(\S.*)")
_KNOWN_LABEL = re.compile(
    "|".join(_LABELS.values()) + r"|date|draft|version|revision|genres?|words?|word ?count|length|language"
    r"|copyright|licen[cs]e|rights|isbn|publisher|published|(?:last )?updated|created|release date|series"
    r"|status|tags|keywords|rating|fandom|warnings?|e-?mail|phone|contact|agent|editor|translator|system"
    r"|illustrator|summary|synopsis",
    re.I,
)
_BYLINE = re.compile(r"(?i:(?:(?:an? [\w ]{3,20}|written) )?by|par|von|por|di|door) ([^\n]{1,80})")
_SMALL_PRINT = re.compile(
    r"(?:©|\(c\)|copyright\b|all rights reserved|isbn\b).{0,150}|(?:about |approx\w*\.? |~)?[\d,. ]+k? words"
    r"|\S+@\S+\.\w+|(?:https?://|www\.)\S+|[\d\s()+./-]{4,20}|(?:first|second|third|final) draft.{0,30}",
    re.I,
)
_SUBTITLE = re.compile(
    r"an? (?:\w+ ){0,3}(?:novel|novella|story|tale|memoir|campaign|romance|mystery)|roman", re.I
)
CONTENTS = re.compile(
    r"(?:table of )?contents|table des matières|sommaire|inhalt(?:sverzeichnis)?|[ií]ndice"
    "|оглавление|содержание|inhoud|spis treści|目次|目录",
    re.I,
)
_DEDICATION = re.compile(
    r"[*_]*(?:For|To|In memory of|Dedicated to|Pour|À|Für|Para|Per|Voor|Dla) .{1,200}", re.S
)
_ASIDE = re.compile(rf"(?s:%%.*?%%)|{INLINE_FOOTNOTE}|(?<=\]\()https?://[^\s()]+")
_ONLY_A_LINK = re.compile(r"\s*(?:(?:[-*+]|\d+\.) +)?\[.*(?:\]\([^()]*\)|\]\])\s*")
_LISTED = re.compile(r"\s*(?:[-*+]|\d+\.) |\[")
_SHORT, _LONG, _MOST_LOOSE_LINES = 60, 400, 8


class TitlePage(NamedTuple):
    facts: dict[str, str]
    """Any of its title, subtitle, author, cover, dedication and author's note."""
    notes: str
    """Its other lines, which are kept but not published."""
    story: str
    """What is left over: a foreword, or the story's own beginning."""


def words_in(line: str) -> str:
    """Without its marks of heading and emphasis."""
    line = line.strip().lstrip("#%").strip()
    marked = any(sign in line for sign in "*_\\<&=[")
    return clean_line(plain_words(parser().parseInline(line)[0].children or []) if marked else line)


def is_detail(words: str) -> bool:
    """Such as “Author: Ann Lee”, “by Ann Lee” or “© 2026”."""
    labelled = _LABELLED.fullmatch(words)
    if labelled and _KNOWN_LABEL.fullmatch(labelled[1]):
        return True
    return bool(_author_in(words) or _SMALL_PRINT.fullmatch(words) or _SUBTITLE.fullmatch(words))


def is_credit(words: str) -> bool:
    """A detail that could be no chapter's title, as “By The River” or a date could."""
    labelled = _LABELLED.fullmatch(words)
    return bool(labelled and re.fullmatch("|".join(_LABELS.values()), labelled[1], re.I)) or words.startswith(
        "by "
    )


def is_label(words: str) -> bool:
    """A heading such as “Author”, over the name."""
    return re.fullmatch(rf"(?:{_AUTHOR}):?", words, re.I) is not None


def read_title_page(
    text: str,
    title: str,
    is_export: bool = False,
    styled_as: Mapping[str, str] = {},
    headings: Iterable[str] = (),
) -> TitlePage:
    """`text` is all that comes before the first chapter, less the `title`'s own line.

    `styled_as` says which fact a line gives, by its words, where its style has told.
    A line of the contents is dropped if it is a link, or says no more than the book's `headings`.
    """
    facts = {"title": title} if title else {}
    mask = Mask()
    lines = mask.over_all(text, comments_to_notes=False).split("\n")
    kept: dict[int, str] = {}
    others: dict[int, str] = {}
    listed: dict[int, str] = {}
    under, begun = "", False
    for at, line in enumerate(lines):
        if not line.strip():
            continue
        shown = without_notes(mask.lifted(line))
        words = shown if len(others) > _MOST_LOOSE_LINES or len(shown) > _LONG else words_in(shown)
        style = styled_as.get(words, "")
        if style == "dedication":
            others[at] = words
        elif len(others) <= _MOST_LOOSE_LINES and CONTENTS.fullmatch(words):
            under, begun = "contents", False
        elif begun or (is_rule(shown) and others):
            others[at] = words
        elif CONTENTS.fullmatch(words.rstrip(":")) or is_label(words):
            under = "author" if is_label(words) else "contents"
        elif is_rule(shown):
            continue
        elif under == "contents" and (_LISTED.match(line) or is_title_line(words)):
            listed[at] = words
        elif fact := _fact_in(shown, f"by {words}" if under == "author" else words, style, facts):
            facts[fact[0]], under = fact[1], ""
        elif not words or is_detail(words):
            kept[at] = line
        else:
            others[at] = words
            begun = not is_loose(words, among_details=True) or len(others) > _MOST_LOOSE_LINES
    story = trimmed(
        mask.lifted("\n".join(line for at, line in enumerate(lines) if at in others or not line.strip()))
    )
    story = re.sub(r"\n{3,}", "\n\n", story) if len(others) < _MOST_LOOSE_LINES else story
    has_details = bool(facts.keys() - {"title"}) or any(
        without_notes(mask.lifted(each)).strip() for each in kept.values()
    )
    dedicated = all(styled_as.get(words) == "dedication" for words in others.values())
    if story and title and (is_export or dedicated or ("author" in facts and _DEDICATION.fullmatch(story))):
        facts["dedication"], story = story, ""
    elif not begun and all(is_loose(words, has_details) for words in others.values()):
        kept, story = kept | {at: lines[at] for at in others}, ""
    known = _word_set(" ".join(headings)) if listed else set()
    kept |= {
        at: lines[at]
        for at in listed
        if not (_ONLY_A_LINK.fullmatch(lines[at]) or _word_set(listed[at]) <= known)
    }
    for at, line in enumerate(lines):  # of a line that gave a fact or was dropped, only the words were read
        if at not in kept and at not in others and (asides := _ASIDE.findall(mask.lifted(line))):
            kept[at] = " ".join(asides)
    notes = "\n".join(mask.lifted(kept[at]).strip().lstrip("# ") for at in sorted(kept))
    return TitlePage(facts, as_note(NOTE.sub(r"\1", notes)), story)


def _word_set(text: str) -> set[str]:
    """Without page numbers."""
    return set(re.findall(r"[^\W\d]\w*", text.casefold()))


def is_loose(words: str, among_details: bool) -> bool:
    """A subtitle, a name or a line of an address, and not a sentence."""
    if len(words) > _SHORT or re.search(r"[.!?…,;。][\W_]*$|[\"”»]$", words) or words[:1].islower():
        return False
    each = words.split()
    in_capitals = len(each) > 1 and not any(
        word[0].islower() for word in each if len(word) > 3 or word == each[-1]
    )
    return among_details or in_capitals or (words.isupper() and len(words) > 2)


def _author_in(words: str) -> str:
    byline = _BYLINE.fullmatch(words)
    if byline is None or words.startswith("by "):
        return byline[1] if byline else ""
    if re.search(r"\w{3}[.!?…]$", words):
        return ""
    names = byline[1].split()  # “By morning it had stopped” is the story
    capitals = sum(name[0].isupper() for name in names)
    return byline[1] if names[0][0].isupper() and 2 * capitals > len(names) and "," not in byline[1] else ""


def _fact_in(line: str, words: str, style: str, known: dict[str, str]) -> tuple[str, str] | None:
    found = {"author": _author_in(words), "subtitle": words if _SUBTITLE.fullmatch(words) else ""}
    if style == "author":
        byline = _BYLINE.fullmatch(words) if words[:1].islower() else None
        found = {"author": byline[1] if byline else re.sub("^(?:Written )?[Bb]y ", "", words)}
    elif style == "subtitle" and not found["author"]:  # Word has no style for a byline, so many use this one
        found = {"subtitle": words}
    elif (
        known.keys() - {"cover"} == {"title"}
        and not is_detail(words)
        and re.fullmatch(r"\*[^*]{1,120}\*", line.strip())
    ):
        found["subtitle"] = words
    if picture := portrait_in(line.strip()):
        found = {"cover": picture.address}
    elif (labelled := _LABELLED.fullmatch(words)) and (not style or is_credit(words)):
        found = {key: labelled[2] for key, label in _LABELS.items() if re.fullmatch(label, labelled[1], re.I)}
    return next(((key, value) for key, value in found.items() if value and key not in known), None)
