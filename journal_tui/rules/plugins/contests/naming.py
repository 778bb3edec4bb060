"""Lists of names, in which a short name finds its owner."""

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line, name_key
from journal_tui.rules.interface.state import GameState


def split_names(state: GameState, text: str) -> list[str]:
    """At its commas, unless it is one person's name."""
    return [*dict.fromkeys(filter(None, map(clean_line, [text] if state.find(text) else text.split(","))))]


def meant(state: GameState, name: str, kinds: tuple[str, ...] = ("pc", "npc")) -> str | None:
    """Whoever has that name, or alone has those words in theirs: "Beau" for Beau Mandy."""
    if found := state.find(name):
        return found
    wanted = f" {name_key(name)} "
    alike = [who for who in state.present(*kinds) if wanted in f" {name_key(state.name(who))} "]
    if alike[1:]:
        raise Refusal(f"“{name}” could be {' or '.join(map(state.name, alike))}; give the whole name.")
    return next(iter(alike), None)
