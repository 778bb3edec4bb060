"""Spelling plain words, code and addresses as Markdown, for the exports and the imports alike."""

import re
from urllib.parse import quote

_MARKUP = re.compile(
    r"(?<=\^)\[|(?<==)=|=(?==)|[\\`*<]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|&(?=#?\w+;)|\[(?=[\[^])|(?<=\])[({]|(?<=%)%"
)
_LINE_START = re.compile(
    r"^(?:(\(?(?:\d+|[A-Za-z]|[ivxlcdm]+|[IVXLCDM]+))(?=[.)](?:\s|\\?$))|(?=[-+=:>#%]))", re.M
)
_CLOSING_HASHES = re.compile(r"(?<![^ ])#+$")


def escape(text: str) -> str:
    """Words that must not be read as markup, with no more backslashes than that takes."""
    if len(text) < 100_000:
        return _MARKUP.sub(r"\\\g<0>", text)
    # `sub` holds a string for each match until the end, which is 40 times the size of a text full of them.
    escaped, start = bytearray(), 0
    for sign in _MARKUP.finditer(text):
        escaped += text[start : sign.start()].encode(errors="surrogatepass") + b"\\"
        start = sign.start()
    return escaped.decode(errors="surrogatepass") + text[start:]


def escape_line_starts(text: str) -> str:
    return _LINE_START.sub(r"\g<0>\\", text)


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, _longest_ticks(text) + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def backticked(text: str) -> str:
    ticks, space = "`" * (_longest_ticks(text) + 1), " " if "`" in text else ""
    return f"{ticks}{space}{text}{space}{ticks}"


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


def heading_line(markdown: str, level: int) -> str:
    return f"{'#' * level} " + _CLOSING_HASHES.sub(r"\\\g<0>", markdown)


def link_address(address: str) -> str:
    """As it can stand between a link's parentheses."""
    return quote(address, safe="%/:?#@!$&'+,;=~")


def _longest_ticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
