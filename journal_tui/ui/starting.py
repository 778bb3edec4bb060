"""Importing Textual without the parts that the app never uses, which are a tenth of its start-up."""

import os
import sys
from types import ModuleType

_UNUSED = (
    "textual.command",  # its palette, which brings a dozen widgets
    "textual.widgets._toast",
    "rich.table",
)


class _StandIn(ModuleType):
    """Whatever is imported from it is an empty class."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def import_textual() -> None:
    """Call it before anything else imports Textual. Whoever imports those parts later gets the real ones."""
    # At its usual 60, a key can wait a whole frame to be drawn.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    stand_ins: dict[str, ModuleType | None] = {name: _StandIn(name) for name in _UNUSED}
    stand_ins["ssl"] = None  # asyncio does without
    stand_ins = {name: module for name, module in stand_ins.items() if name not in sys.modules}
    sys.modules.update(stand_ins)  # type: ignore[arg-type]
    try:
        import textual.app  # noqa: F401
    finally:
        for name in stand_ins:
            del sys.modules[name]
