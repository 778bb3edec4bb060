"""Words that left their paragraph for another, as when one is parted in two or two are joined.

The copy that moves them notes where they went. An edit that another copy made to them meanwhile is sent on
after them. Every copy that sees both makes the very same versions, so they count once.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from journal_tui.journal.merging import values
from journal_tui.journal.merging.document import FLOW, Document
from journal_tui.journal.merging.registers import Register
from journal_tui.journal.merging.state import Key
from journal_tui.prose.word_merge import merge_words

_WORD = re.compile(r"[\u3000-\U000323af]|\w+")
_TABLE = "flows"
_MOST = 200
"""Paragraphs rewritten at once, past which it is a new text rather than an edit."""


class Rewrite(NamedTuple):
    key: Key
    before: str
    after: str
    version: str


def note(document: Document, rewrites: list[Rewrite]) -> None:
    """Given all of one recording's, in reading order."""
    if not 1 < len(rewrites) <= _MOST or not any(each.before for each in rewrites):
        return
    pairs = [(_pairs(each.before), _pairs(each.after)) for each in rewrites]
    gains = [after - before for before, after in pairs]
    for source, (before, after) in zip(rewrites, pairs, strict=True):
        lost = before - after
        heirs = [
            each
            for each, gained in zip(rewrites, gains, strict=True)
            if (each is source and each.after)
            or 2 * len(lost & gained) >= max(1, min(len(lost), len(gained)))
        ]
        if any(heir is not source for heir in heirs):
            places = [[heir.key.name, heir.version] for heir in heirs]
            document.registers(source.key)[FLOW].write([source.version, places], "", [])
            document.table(_TABLE).insert(source.key.name, True)
            for heir in heirs:
                if heir is not source and heir.before:
                    document.registers(heir.key)[FLOW].write([heir.version, []], "", [])


def follow(document: Document) -> None:
    """Call it after taking in changes. An edit that is sent on may have to be sent further."""
    keys = [Key("paragraph", name) for name in sorted(document.table(_TABLE).keys())]
    for _ in range(_MOST):
        if not [key for key in keys if _send_on(document, key)]:
            return


def _send_on(document: Document, key: Key) -> bool:
    """Never an edit that itself gave or took words, so one goes only forward in time, and comes to rest."""
    registers = document.registers(key)
    text = registers["text"]
    if len(text.heads) < 2:
        return False
    notes = [registers[FLOW].side(head).value for head in registers[FLOW].heads]
    regroupings = {version for version, _ in notes}
    for edit in text.heads:
        seen = text.ancestors(edit)
        for moved, places in sorted(notes):
            if not places or moved in seen or regroupings & (seen - text.ancestors(moved)):
                continue
            if _merge(document, key, text, edit, moved, places):
                return True
    return False


def _merge(
    document: Document, key: Key, text: Register, edit: str, moved: str, places: list[list[str]]
) -> bool:
    heirs = [(document.registers(Key("paragraph", name))["text"], version) for name, version in places]
    base, (edited, writer) = text.shared(values.words, [edit, moved]), text.side(edit)
    if not isinstance(base, str) or base.startswith(values.VAGUE) or edited is None:
        return False
    before = [register.side(version).value for register, version in heirs]
    after = (merge_words(base, "\n".join(before), edited) or "").split("\n")
    if len(after) != len(before) or not all(map(str.strip, after)):
        return False
    texts = {name: (old, new) for (name, _), old, new in zip(places, before, after, strict=True)}
    if all(old == new for name, (old, new) in texts.items() if name != key.name):
        return False
    for (name, _), (register, version) in zip(places, heirs, strict=True):
        if name != key.name and len(set(texts[name])) > 1:
            register.write(texts[name][1], writer, [version])
    text.write(texts[key.name][1] if key.name in texts else None, writer, sorted([edit, moved]))
    return True


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(_WORD.findall(text.casefold())))
