"""What a command is."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple


class Command(NamedTuple):
    name: str
    """What the settings file calls it."""
    title: str
    handler: str
    """`module:function` under `ui.features`."""
    key: str = ""
    help: str = ""
    footer: str = ""
    """Its word in the footer, for the few that are shown there."""
    anywhere: bool = False
    """It works on the start screen too, and takes the app rather than a desk."""


def load(handler: str) -> Callable[..., Any]:
    module, name = handler.split(":")
    function: Callable[..., Any] = getattr(import_module(f"journal_tui.ui.features.{module}"), name)
    return function
