"""Reading a phrase from an input method, at any length.

Under the kitty protocol it comes as one sequence, `CSI 0;;12354:12356:… u`. Textual gives up on a
sequence at 32 characters and types the rest out, so each code point is given a sequence of its own.
"""

import re
import sys
from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.message import Message

_TEXT = re.compile(r"(\x1b\[\d*;\d*;)([\d:]+)")
_UNFINISHED = re.compile(r"\x1b(\[[\d;]{0,30})?\Z")
_NEXT_CHARACTER = "u\x1b[0;;"


class PhraseParser(XTermParser):
    _unfinished = ""
    """The start of a sequence that the last read cut short. Textual has it already."""

    def feed(self, data: str) -> Iterable[Message]:
        whole = _TEXT.sub(
            lambda found: found[1] + found[2].replace(":", _NEXT_CHARACTER), self._unfinished + data
        )
        data = whole[len(self._unfinished) :]
        cut = _UNFINISHED.search(whole[-32:])
        self._unfinished = cut[0] if cut else ""
        return super().feed(data)


def use_in_drivers() -> None:
    """Each of Textual's drivers makes its parser by this name, and takes no other."""
    for name in ("textual.drivers.linux_driver", "textual.drivers.win32"):
        if name in sys.modules:
            vars(sys.modules[name])["XTermParser"] = PhraseParser
