"""Markdown as fiction is typed.

The tokens are markdown-it's own, with these differences:

- Every line end within a paragraph is a `hardbreak`, and every scene break is an `hr`.
  A break that is spelled out, with `<br>` or a backslash, has that as its `markup`.
- There is no indented code, numbered list, underlined heading or link definition.
- `==this==` is a `mark`. The only HTML is `<br>`, and pairs of the tags in paired_marks.py.
- A `paragraph_open` of verse has `meta["verse"]`, and its lines start with no-break spaces for their indents.
- `footnote` holds an `^[inline note]` in `children`. For a `[^label]` it has `meta["label"]` instead.
- `note` (inline) and `note_block` hold a `%%note%%` in `content`. They render as nothing.
- `wikilink` holds the words to show in `content`, and the name in `meta["target"]`.
"""

import re
from collections.abc import Iterable
from functools import cache
from unicodedata import east_asian_width

from markdown_it import MarkdownIt, rules_block
from markdown_it.common.utils import escapeHtml
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from journal_tui.prose.layout import INDENT, TAB, could_be_verse, is_indented
from journal_tui.prose.links import LINK, shown_words
from journal_tui.prose.note_tokens import lift_notes, place_notes
from journal_tui.prose.paired_marks import pair_marks, read_mark

_SCHEME = re.compile(r"([^/?#]*):")
_SAFE_SCHEMES = ("http", "https", "mailto")
_INTERRUPTS = ["paragraph", "blockquote", "list"]
_SIZE = re.compile(r"\d+(?:x\d+)?")
_EMPTY_FOOTNOTE = re.compile(r"\^\[ *\](?!\()")
_DEEPEST = 12  # markdown-it drops whatever is nested past its own limit


def parse(text: str, footnotes: Iterable[str] = ()) -> list[Token]:
    """`footnotes` are the labels that have a definition: see footnotes.py. Any other `[^mark]` is text."""
    labels = {f":{label}": -1 for label in footnotes} if "[^" in text else {}
    return parser().parse(text, {"footnotes": {"refs": labels, "list": {}}})


@cache
def parser() -> MarkdownIt:
    """The shared parser. To change its rules, take a `new_parser()` instead."""
    return new_parser()


def new_parser() -> MarkdownIt:
    md = _FictionMarkdown("commonmark", {"html": False, "breaks": True})
    md.disable(["code", "lheading", "reference", "html_block", "html_inline"]).enable("strikethrough")
    blocks = md.block.ruler
    blocks.before("hr", "lone_hash", _lone_hash, {"alt": _INTERRUPTS})
    blocks.at("fence", _starting_with("`", rules_block.fence), {"alt": _INTERRUPTS})
    blocks.at("blockquote", _starting_with(">", rules_block.blockquote), {"alt": _INTERRUPTS})
    blocks.at("list", _starting_with("-+*", rules_block.list_block), {"alt": ["paragraph", "blockquote"]})
    blocks.at("paragraph", _paragraph)
    md.inline.ruler.at("emphasis", _emphasis)
    md.inline.ruler.before("link", "footnote", _footnote)
    md.inline.ruler.before("escape", "paired_marks", read_mark)
    md.inline.ruler2.before("fragments_join", "paired_marks", pair_marks)
    md.inline.ruler.before("link", "wikilink", _wikilink)
    md.core.ruler.before("block", "lift_notes", lift_notes)
    md.core.ruler.push("keep_lines_apart", _keep_lines_apart)
    md.core.ruler.push("place_notes", place_notes)
    md.add_render_rule("wikilink", lambda _self, tokens, index, *_: escapeHtml(tokens[index].content))
    for hidden in ("note", "note_block", "footnote"):
        md.add_render_rule(hidden, lambda *_: "")
    return md


class _FictionMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        scheme = _SCHEME.match(url.strip())
        return scheme is None or scheme[1].lower() in _SAFE_SCHEMES


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _starting_with(marks: str, rule: RuleFuncBlockType) -> RuleFuncBlockType:
    def narrowed(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        first = state.bMarks[start] + state.tShift[start]
        fits = state.src[first : first + 1] in marks and state.level < _DEEPEST
        return fits and rule(state, start, end, silent)

    return narrowed


def _lone_hash(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    line = _line(state, start)
    if not line.startswith("#") or line.strip("# \t"):
        return False
    if not silent:
        state.line = start + 1
        token = state.push("hr", "hr", 0)
        token.map, token.markup = [start, state.line], "#"
    return True


def _paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """With the indents of verse, and with any space that only a writer could have meant."""
    quoted = state.parentType == "blockquote"
    rules_block.paragraph(state, start, end, silent)
    opening, inline = state.tokens[-3:-1]
    lines = state.getLines(start, state.line, state.blkIndent, False).rstrip(" \t").split("\n")
    if (
        (len(lines) > 1 or quoted)
        and (indented := [*filter(is_indented, lines)])
        and could_be_verse(indented)
    ):
        opening.meta["verse"] = could_be_verse(lines)
        lines = [_with_lasting_indent(line) for line in lines]
    inline.content = "\n".join(lines).lstrip(" \t")
    return True


def _with_lasting_indent(line: str) -> str:
    words = line.lstrip(" \t")
    return INDENT * len(line[: len(line) - len(words)].expandtabs(TAB)) + words


def _footnote(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith(("^[", "[^"), state.pos):
        return False
    if empty := _EMPTY_FOOTNOTE.match(state.src, state.pos, state.posMax):  # begun, and thought better of
        state.pos = empty.end()
        return True
    from mdit_py_plugins.footnote.index import footnote_inline, footnote_ref

    if not (footnote_inline(state, silent) or footnote_ref(state, silent)):
        return False
    if not silent:
        token = state.tokens[-1]
        token.type, token.children = (
            "footnote",
            state.env["footnotes"]["list"][token.meta["id"]].get("tokens"),
        )
    return True


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Chinese and Japanese put no space beside their punctuation, which CommonMark counts on."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before = state.src[start - 1] if start else " "
    after = state.src[state.pos] if state.pos < state.posMax else " "
    if state.src[start] == "*" and any(east_asian_width(side) in "WF" for side in (before, after)):
        for delimiter in state.delimiters[known:]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True


def _wikilink(state: StateInline, silent: bool) -> bool:
    embedded = state.src.startswith("![[", state.pos) and not state.src[state.pos - 1 : state.pos].strip()
    match = LINK.match(state.src, state.pos + embedded, state.posMax)
    if match is None or (embedded and state.src.startswith("(", match.end())):  # a picture's caption
        return False
    if not silent:
        token = state.push("wikilink", "", 0)
        words = None if embedded and _SIZE.fullmatch(match[2] or "") else match[2]
        token.content, token.markup = shown_words(match[1], words), match[0]
        token.meta = {"target": match[1].strip()}
    state.pos = match.end()
    return True


def _keep_lines_apart(state: StateCore) -> None:
    waiting = [*state.tokens]
    while waiting:
        token = waiting.pop()
        waiting += token.children or ()
        if token.type == "softbreak":
            token.type = "hardbreak"
