"""Reading text files as people really save them."""

import codecs
import re
from string import ascii_letters
from typing import NamedTuple

from journal_tui.errors import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # begins with UTF-16's mark, so it is tried first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY_STARTS = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"\x1f\x8b")
_CONTROL = re.compile("[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_WORDY = f"{ascii_letters} \t\r\n.,!?'\"-".encode()
_SAMPLE = 65536


class Decoded(NamedTuple):
    text: str
    """With "\\n" line ends and no byte order mark."""
    encoding: str
    guessed: bool
    """Nothing in the file settles the encoding, so the writer should be told."""


def decode_text(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """The text of the file called `name`. A byte order mark outranks `encoding`."""
    if encoding:
        check_encoding(encoding)
    known = next((marked for mark, marked in _MARKS if data.startswith(mark)), encoding)
    if data.startswith(_BINARY_STARTS):
        raise _binary(name)
    chosen = known or _guess(data)
    try:
        text = data.decode(chosen)
    except UnicodeError:
        if not known:
            raise _binary(name) from None
        raise Refusal(f"“{name}” is not valid {chosen} text.") from None
    sample = text[:_SAMPLE]
    strays = len(_CONTROL.findall(sample))
    zeros_allowed = max(len(text) // 80, "\n" in text)
    if text.count("\0") > zeros_allowed or strays > 2 + len(sample) // 50:
        raise _binary(name)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ")
    return Decoded(text, chosen, not known and chosen != "utf-8")


def check_encoding(encoding: str) -> None:
    try:
        b"    ".decode(encoding, "ignore")
    except (LookupError, ValueError):
        raise Refusal(f"There is no encoding called “{encoding}”: try utf-8, utf-16 or cp1252.") from None


def plain_spaces(toml: str) -> str:
    """TOML copied from a web page has no-break spaces, which it allows only inside strings and comments."""
    if "\xa0" not in toml:
        return toml
    kept = r'"""(?:\\.|[^\\])*?"""|' r"'''.*?'''|" r'"(?:\\.|[^"\\\n])*"|' r"'[^'\n]*'|#[^\n]*"
    return re.sub(f"({kept})|\xa0", lambda found: found[1] or " ", toml, flags=re.DOTALL)


def json_flaw(text: str) -> str:
    """What is wrong with text that could not be read as JSON, to end a sentence with."""
    import json

    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        if error.pos < len(text.rstrip()) and not error.msg.startswith("Unterminated"):
            return f"its JSON is broken at line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError):
        pass
    return "it isn't whole JSON, and may have been cut short"


def _guess(data: bytes) -> str:
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    # Spaces and line ends put UTF-16's zero bytes on one side of each pair.
    if len(data) % 2 == 0 and max(even, odd) > 4 * min(even, odd):
        wide = "utf-16-le" if odd > even else "utf-16-be"
        blanks = sum(map(sample.decode(wide, "ignore").count, " \n\r"))
        if max(even, odd) * 4 > len(sample) or (blanks * 200 >= len(sample) and not _reads_as_words(sample)):
            return wide
    if is_utf_8(data):
        return "utf-8"
    from journal_tui.code_pages import guess_code_page

    page = guess_code_page(data)
    try:
        data.decode(page)
    except UnicodeDecodeError:
        return "latin-1"  # has every byte, so nothing is lost
    return page


def is_utf_8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _reads_as_words(sample: bytes) -> bool:
    """Byte by byte. Then a zero beside a line end is a stray, not half of a UTF-16 character."""
    others = sample.translate(None, _WORDY)
    return len(others) * 3 < len(sample) and not _CONTROL.search(others.decode("latin-1"))


def _binary(name: str) -> Refusal:
    return Refusal(f"“{name}” is not a text file.")
