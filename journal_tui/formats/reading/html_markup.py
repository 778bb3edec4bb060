"""The HTML that people put in Markdown, in the dialect. What only looks like a tag, as `<sighs>`, stays."""

import re
from html import unescape

from journal_tui.formats.escaping import link_address, quoted
from journal_tui.formats.reading.emphasis import SIGNS, sign_fits
from journal_tui.formats.reading.masking import Mask
from journal_tui.prose.pictures import spell_picture
from journal_tui.prose.scene_marks import SCENE_BREAK

_ATTRIBUTES = r"(?:\s+[\w:-]+(?:\s*=\s*(?:\"[^\"<]*\"|'[^'<]*'|[^\s\"'<>]+))?)*+\s*"
_TAG = re.compile(rf"(?<!\\)<(/?)([A-Za-z][\w-]*+){_ATTRIBUTES}/?>")
_PAIR = re.compile(
    rf"(?<!\\)<(i|em|cite|b|strong|s|del|strike|mark|u|ins|sup|sub|code|a|h[1-6])({_ATTRIBUTES})>"
    r"((?:[^\n]|\n(?![ \t]*\n)){0,5000}?)</\1\s*>",
    re.I,
)
_UNSEEN = re.compile(rf"(?<!\\)<(style|script|head){_ATTRIBUTES}>.{{0,20000}}?</\1>", re.I | re.S)
_QUOTATION = re.compile(rf"(?<!\\)<blockquote{_ATTRIBUTES}>(.{{0,20000}}?)</blockquote>", re.I | re.S)
_SAME_AS = {"i": "em", "cite": "em", "b": "strong", "del": "s", "strike": "s", "ins": "u"}
_BLOCKS = {"p", "div", "center", "figure", "figcaption", "section", "article", "ul", "html", "body"}
_ONLY_LOOKS = {"span", "font", "small", "big", "a"}
_GAP, _LINE_END = "\1", "\2"
"""Where a tag ends a paragraph or a line, unless the text does too."""
_DEEPEST = 4


def from_html(text: str, mask: Mask, line_break: str) -> str:
    if not _TAG.search(text):
        return text
    text = _UNSEEN.sub(lambda found: mask.note(found[0]), text)
    text = _QUOTATION.sub(
        lambda found: _GAP + quoted(from_html(found[1], mask, line_break).strip()) + _GAP, text
    )
    for _ in range(_DEEPEST):
        text, pairs = _PAIR.subn(lambda found: _pair(found, mask), text) if "</" in text else (text, 0)
        if not pairs:
            break
    closed = {tag[2].lower() for tag in _TAG.finditer(text) if tag[1]}
    text = _TAG.sub(lambda tag: _lone(tag, closed, mask), text)
    text = re.sub(
        rf"{_LINE_END}[ \t]*\n?(?=[ \t]*(\S?))", lambda end: line_break if end[1] > " " else "\n", text
    )
    if _GAP not in text:
        return text
    return "\n\n".join(filter(None, (part.strip() for part in text.split(_GAP))))


def _attribute(tag: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))""", tag, re.I)
    return unescape(found[1] or found[2] or found[3] or "") if found else ""


def _address(tag: str, name: str) -> str:
    return link_address(_attribute(tag, name))


def _pair(found: re.Match[str], mask: Mask) -> str:
    name, inner = _SAME_AS.get(found[1].lower(), found[1].lower()), found[3]
    words = inner.strip()
    if not words:
        return inner
    if name[0] == "h":
        return f"{_GAP}{'#' * int(name[1])} {' '.join(words.split())}{_GAP}"
    before, _, after = inner.partition(words)
    if name == "a":
        return f"{before}[{words}]({address}){after}" if (address := _address(found[2], "href")) else inner
    left = before or found.string[found.start() - 1 : found.start()] or " "
    right = after or found.string[found.end() : found.end() + 1] or " "
    if name == "code":
        return before + mask.keep(f"`{unescape(words)}`") + after
    if name in SIGNS and sign_fits(left[-1], words, right[0]) and not {left[-1], right[0]} & set("<>*\0"):
        return f"{before}{SIGNS[name]}{words}{SIGNS[name]}{after}"
    return f"{before}{mask.keep(f'<{name}>')}{words}{mask.keep(f'</{name}>')}{after}"


def _lone(tag: re.Match[str], closed: set[str], mask: Mask) -> str:
    name = tag[2].lower()
    if name == "br":
        return _LINE_END
    if name == "hr":
        return f"{_GAP}{SCENE_BREAK}{_GAP}"
    if name == "img" and (address := _address(tag[0], "src")):
        return spell_picture(_attribute(tag[0], "alt") or _attribute(tag[0], "title"), address)
    if name not in closed and not tag[0].endswith("/>"):
        return tag[0]
    if name == "li":
        return "" if tag[1] else "- " if tag.string[: tag.start()].endswith(("\n", " ", "\t")) else "\n- "
    return _GAP if name in _BLOCKS else "" if name in _ONLY_LOOKS else mask.note(tag[0])
