"""Finding a feature's function by name, and telling what it wants to be given."""

from collections.abc import Callable
from importlib import import_module
from inspect import signature
from itertools import takewhile
from typing import Any

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.journal import Journal
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.desk.workspace import Workspace
from journal_tui.ui.panes.panes import Panes
from journal_tui.ui.shell.shell import Shell

ANYWHERE = (Shell, Journal, Workspace)
AT_DESK = (Campaign, Desk, Panes)
"""These exist only while a campaign is open."""


FOR_PLAYERS = (
    "play.",
    "board.",
    "cast.search:",
    "cast.names:",
    "cast.tie_map:show_map",
    "cast.tie_map:show_whole_cast",
    "history.reading:",
    "history.scenes:next_scene",
    "history.scenes:previous_scene",
    "general.chapters:new_chapter",
    "general.chapters:next_chapter",
    "general.chapters:previous_chapter",
    "general.help:",
    "general.palette:",
    "writing.focus:",
    "writing.inline_rolls:",
    "safety.keeping:save_now",
    "safety.leaving:",
)
"""How the handlers begin that run on a player-safe screen. Any other may show pages, plans or notes."""


def may_run(handler: str, desk: Desk | None) -> bool:
    return desk is None or not desk.campaign.audience.players or handler.startswith(FOR_PLAYERS)


def load(handler: str) -> Callable[..., Any]:
    module, name = handler.split(":")
    function: Callable[..., Any] = getattr(import_module(f"journal_tui.ui.features.{module}"), name)
    return function


def needs(function: Callable[..., Any]) -> list[type]:
    """The types of its first parameters, as far as they are parts of the app."""
    kinds = (parameter.annotation for parameter in signature(function).parameters.values())
    return list(takewhile(lambda kind: kind in (*ANYWHERE, *AT_DESK), kinds))
