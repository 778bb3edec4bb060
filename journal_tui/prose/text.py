"""Making text from anywhere safe to store and to show."""

import re
import unicodedata

_LINE_END = re.compile("\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]")
_TERMINAL_STYLE = re.compile(r"\x1b\[[0-9;]*m")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SURROGATE = re.compile("[\ud800-\udfff\ufffe\uffff]")
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def clean_text(text: str) -> str:
    """Text on its way in: one kind of line end, and nothing that a terminal would obey.

    A control character becomes a space, so the words on either side of it stay apart.
    """
    text = text.removeprefix("\ufeff")
    if not _UNPRINTABLE.search(text):  # it has all that the rest looks for
        return text
    text = _LINE_END.sub("\n", text)
    text = _CONTROL.sub(" ", _TERMINAL_STYLE.sub("", text))
    return _SURROGATE.sub("\ufffd", text)


def clean_line(text: str) -> str:
    """A name or a title: one line, single spaces, none at the ends."""
    return " ".join(word for word in re.split("[ \t\n]+", clean_text(text)) if word).strip()


def name_key(name: str) -> str:
    """Equal for every way of typing one name: its letter case, its spacing, its accents composed or not."""
    plain = name if name.isprintable() else clean_text(name)
    return unicodedata.normalize("NFC", " ".join(plain.split())).casefold()


def printable(text: str) -> str:
    """Text for display, character for character. Tabs and newlines are left to the caller."""
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text)
