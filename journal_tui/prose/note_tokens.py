"""Notes in the token stream.

A note may span paragraphs and hold any markup, so it is lifted out before parsing and put back after.
Its stand-in is its number between NULs, which markdown-it has already cleared from the source.
"""

import re
from bisect import bisect_left

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from journal_tui.prose.notes import NOTE

_STAND_IN = re.compile("\0([0-9]+)\0")


def lift_notes(state: StateCore) -> None:
    notes: list[str] = []

    def lift(match: re.Match[str]) -> str:
        notes.append(match[1])
        return f"\0{len(notes) - 1}\0"

    state.src = NOTE.sub(lift, state.src)
    state.env["notes"] = notes


def place_notes(state: StateCore) -> None:
    notes: list[str] = state.env.pop("notes")
    if not notes:
        return
    _restore_line_numbers(state, notes)
    tokens: list[Token] = []
    source = iter(state.tokens)
    for token in source:
        if token.type != "inline":
            _drop_stand_ins(token)
        elif tokens and tokens[-1].type == "paragraph_open" and not _STAND_IN.sub("", token.content).strip():
            tokens.pop()
            next(source)
            text = "\n".join(notes[int(number)].strip() for number in _STAND_IN.findall(token.content))
            token = Token("note_block", "", 0, map=token.map, content=text, markup="%%", block=True)
        else:
            token.children = _without_emptied_lines(_with_notes(token.children or [], notes))
            token.content = _STAND_IN.sub("", token.content)
        tokens.append(token)
    state.tokens[:] = tokens


def _restore_line_numbers(state: StateCore, notes: list[str]) -> None:
    lines: list[int] = []
    lifted = [0]
    for number, line in enumerate(state.src.split("\n")):
        for note in _STAND_IN.findall(line):
            lines.append(number)
            lifted.append(lifted[-1] + notes[int(note)].count("\n"))
    for token in state.tokens:
        if token.map:
            token.map = [line + lifted[bisect_left(lines, line)] for line in token.map]


def _with_notes(children: list[Token], notes: list[str]) -> list[Token]:
    tokens = []
    for child in children:
        if child.type == "footnote":
            child.children = child.children and _with_notes(child.children, notes)
            tokens.append(child)
            continue
        if child.type != "text":
            _drop_stand_ins(child)
            tokens.append(child)
            continue
        for index, part in enumerate(_STAND_IN.split(child.content)):
            if index % 2:
                tokens.append(Token("note", "", 0, content=notes[int(part)].strip(), markup="%%"))
            elif part:
                tokens.append(Token("text", "", 0, content=part, level=child.level))
    return tokens


def _without_emptied_lines(children: list[Token]) -> list[Token]:
    """A line that holds only notes leaves no gap in its paragraph."""
    tokens: list[Token] = []
    pending: Token | None = None
    started = False
    for child in children:
        if child.type == "hardbreak":
            pending = child if started else None
            continue
        if child.type != "note" and (child.type != "text" or child.content.strip()):
            if pending:
                tokens.append(pending)
            started, pending = True, None
        tokens.append(child)
    return tokens


def _drop_stand_ins(token: Token) -> None:
    """Code and captions have no place for a note token, and a note must never be published."""
    token.content, token.info = _STAND_IN.sub("", token.content), _STAND_IN.sub("", token.info)
    token.attrs = {k: _STAND_IN.sub("", v) if isinstance(v, str) else v for k, v in token.attrs.items()}
    for child in token.children or ():
        _drop_stand_ins(child)
