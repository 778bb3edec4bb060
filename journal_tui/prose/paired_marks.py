"""`==highlight==`, the few tags that prose may hold, and spelled-out breaks, as rules for markdown-it.

They pair up as asterisks do, so that one without its partner stays text.
"""

import re

from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

TAGS = ("em", "strong", "s", "mark", "u", "sup", "sub")

_SIGN = re.compile(rf"=+|<(/?)({'|'.join(TAGS)})>|(<br ?/?>|\\(?=\n))(?:[ \t]*\n[ \t]*)?")
_MARKERS = {sign: -number for number, sign in enumerate(("==", *TAGS), 1)}
_TAG_OF = {marker: "mark" if sign == "==" else sign for sign, marker in _MARKERS.items()}


def read_mark(state: StateInline, silent: bool) -> bool:
    found = None if silent else _SIGN.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if found[3]:
        state.push("hardbreak", "br", 0).markup = found[3]
    else:
        state.push("text", "", 0).content = found[0]
    if found[2] or found[0] == "==":
        before, after = state.src[found.start() - 1 : found.start()], state.src[found.end() : found.end() + 1]
        opens, closes = (
            (not found[1], bool(found[1])) if found[2] else map(bool, (after.strip(), before.strip()))
        )
        marker = _MARKERS[found[2] or found[0]]
        state.delimiters.append(Delimiter(marker, 0, len(state.tokens) - 1, -1, opens, closes))
    state.pos = found.end()
    return True


def pair_marks(state: StateInline) -> None:
    inner = (meta["delimiters"] for meta in state.tokens_meta if meta and "delimiters" in meta)
    for delimiters in (state.delimiters, *inner):
        for opener in delimiters:
            if opener.marker in _TAG_OF and opener.end >= 0:
                tag = _TAG_OF[opener.marker]
                first, last = state.tokens[opener.token], state.tokens[delimiters[opener.end].token]
                first.type, first.nesting, last.type, last.nesting = f"{tag}_open", 1, f"{tag}_close", -1
                for token in (first, last):
                    token.tag, token.markup, token.content = tag, token.content, ""
