"""Whether the sheets of a campaign's game would still make sense under other rules."""

from journal_tui.journal.refereeing.referee import load_game
from journal_tui.rules.catalog import system_of
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.system import Pack
from journal_tui.storage.packs import SHIPPED, is_shipped

_MOST_LOST = 1 / 3
"""House rules may drop a few of a game's fields. Another game has few of them at all."""


def misfit(old: Pack, new: Pack, has_sheets: bool) -> str:
    """Why they wouldn't; nothing if they would."""
    if (old["id"], old["title"]) == (new["id"], new["title"]) and old["format"] < new["format"]:
        return ""
    before, after = load_game(old), load_game(new)
    if system_of(before.pack) != system_of(after.pack):
        return "it is another kind of game"
    if before.rules.pack.free_fields and not after.rules.pack.free_fields:
        return "it has no room for fields of your own naming"
    # An author's next draft may change anything. Under an id of ours, it may be someone else's game.
    if old["id"] == new["id"] and (old["title"] == new["title"] or not is_shipped(SHIPPED + old["id"])):
        return ""
    if not has_sheets and old["format"] == new["format"] == 1 and system_of(old) == system_of(new):
        return ""
    kept, known = _stored(before), _stored(after)
    lost = [key for key, kind in kept.items() if known.get(key) != kind]
    if len(lost) <= len(kept) * _MOST_LOST:
        return ""
    return f"it has no {', '.join(lost[:4])}{' and so on' if lost[4:] else ''}"


def _stored(game: Engine) -> dict[str, str]:
    return {
        key: "number" if rule.kind == "meter" else rule.kind
        for key, rule in game.rules.fields.items()
        if rule.value is None or rule.typed
    }
