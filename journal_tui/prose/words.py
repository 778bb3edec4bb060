"""The one word count. It runs before the first paint and on every key, so it parses no Markdown.

It needs no parser: most markup has no letters, so it is never a word by itself.
"""

import re

from journal_tui.prose.notes import without_notes

HAN_AND_KANA = (
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
)
# From a letter or digit to the next space, dash or ellipsis. Compiled on first use: the ranges are slow.
_WORD = rf"[{HAN_AND_KANA}]|[^\W_][^\s—―…{HAN_AND_KANA}]*"
_PLAIN_WORD = re.compile(r"[^\W_][^\s—―…]*")
MARKUP = r"\[\^[^\s\[\]]+\]|</?(?:em|strong|s|mark|u|su[pb]|br ?/?)>"
"""Which has letters in it: a footnote's label, and the dialect's few tags."""
_UNSEEN_LINK_PART = re.compile(r"\[\[[^\[\]|]+\|(?=[^\[\]]+\]\])|\]\([^\s()]*(?: \"[^\"]*\")?\)")
_EN_DASH = re.compile(r"–(?!\d)")  # 1914–18 is one word
_LONG_PARAGRAPH = 2000
_CACHE_SIZE = 100_000

# Keyed by hash, so the cache doesn't keep every draft of a paragraph alive.
_counts: dict[int, int] = {}


def count_words(text: str) -> int:
    """Words as a reader sees them: no markup, no notes, and each Han or kana character is one."""
    return sum(map(_count_paragraph, without_notes(text).split("\n")))


def _count_paragraph(paragraph: str) -> int:
    key = hash(paragraph)
    count = _counts.get(key)
    if count is None:
        if len(_counts) >= _CACHE_SIZE:
            _counts.clear()
        count = _counts[key] = _count_afresh(paragraph)
    return count


def _count_afresh(paragraph: str) -> int:
    if "]" in paragraph:
        paragraph = _UNSEEN_LINK_PART.sub("", paragraph)
    if "^" in paragraph or "<" in paragraph:
        paragraph = re.sub(MARKUP, _gap, paragraph).replace("^[", " ")
    if len(paragraph) > _LONG_PARAGRAPH and ". " in paragraph:
        return sum(map(_count_paragraph, paragraph.split(". ")))
    paragraph = paragraph.replace("--", " ").replace("..", " ")
    if "–" in paragraph:
        paragraph = _EN_DASH.sub(" ", paragraph)
    if paragraph.isascii() or max(paragraph) < "\u3005":
        return len(_PLAIN_WORD.findall(paragraph))
    return len(re.findall(_WORD, paragraph))


def _gap(markup: re.Match[str]) -> str:
    return " " if markup[0].startswith("<br") else ""
