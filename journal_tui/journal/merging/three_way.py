"""Merging two states that came from one, by playing both as edits in a document made for the purpose."""

from journal_tui.journal.merging.document import SharedDocument
from journal_tui.journal.merging.guessing_text import guessed_text
from journal_tui.journal.merging.logbook import Logbook
from journal_tui.journal.merging.recording import Recorder
from journal_tui.journal.merging.state import Key, Part, State, digest
from journal_tui.prose.paragraphs import read_parts, spell_parts

Writers = tuple[str, str]


def three_way(base: State, first: State, second: State, writers: Writers) -> State:
    """What differs between the two, merged, with every chapter's details and the whole cast.

    Where both added something at one place, what `first` added comes first.
    """
    keys = [key for key in first.things | second.things if _differs(key, first, second)]
    texts = [uid for uid in first.texts | second.texts if _text_differs(uid, first, second, base)]
    shared = Logbook()
    shared.loro.peer_id = 1
    Recorder(_document(shared), "").record(_narrowed(base, keys, texts), founding=True)
    forks = [shared.fork(), shared.fork()]
    for peer, (fork, side, writer) in enumerate(zip(forks, (first, second), writers, strict=True), 2):
        fork.loro.peer_id = peer
        Recorder(_document(fork), writer, salt=str(peer)).record(
            _with_origins(_narrowed(side, keys, texts), base)
        )
        shared.merge(fork)
    document = _document(shared)
    document.line_up_families()
    merged = document.whole(texts)
    document.read_things(merged, [key for key in keys if key not in merged.things])
    for key in merged.things.keys() - set(keys):
        del merged.things[key]
    return merged


def merge_text(base: str | None, first: str, second: str, writers: Writers) -> str:
    """Without a `base`, nothing that either has is taken for deleted."""
    if second in (base, first):
        return first
    if first == base:
        return second
    one: list[Part] = read_parts([first])
    two: list[Part] = read_parts([second])
    was = guessed_text(read_parts([base or ""]), one, two, alike=base is None)
    merged = three_way(State(texts={"": was}), State(texts={"": one}), State(texts={"": two}), writers)
    return "".join(map(str, spell_parts(merged.texts.get("", one))))


def _document(shared: Logbook) -> SharedDocument:
    return SharedDocument(shared, "", merge_text)


def _differs(key: Key, first: State, second: State) -> bool:
    one, two = first.things.get(key), second.things.get(key)
    if key.kind == "card" and one and two:
        return any(one.get(name) != two.get(name) for name in ("card", "shelf"))
    return key.kind in ("chapter", "person") or one != two


def _text_differs(uid: str, first: State, second: State, base: State) -> bool:
    """Even where both agree, each may have taken the same words out to another chapter."""
    one, two, was = (spell_parts(state.texts.get(uid, [])) for state in (first, second, base))
    is_new = (uid in first.texts) != (uid in second.texts)  # however empty, it needs its mark in the order
    return is_new or one != two or (one != was and uid in base.texts)


def _narrowed(state: State, keys: list[Key], texts: list[str]) -> State:
    things = {key: state.things[key] for key in keys if key in state.things}
    return State(things, {uid: state.texts[uid] for uid in texts if uid in state.texts}, state.disputes)


def _with_origins(side: State, base: State) -> State:
    """Its new cards are marked as made apart from the other side's, as a device's are."""
    new = [key for key, fields in side.things.items() if "card" in fields and key not in base.things]
    origin = digest(sorted(new), 3)
    side.things |= {key: {"origin": origin} | side.things[key] for key in new}
    return side
