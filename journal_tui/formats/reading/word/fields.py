"""The links and fields that the text being read stands in."""

import re

from journal_tui.formats.escaping import link_address
from journal_tui.prose.dialect import parser

_LINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]*)"|([^\s"\\]+))(?:.*\\l\s+"([^"]*)")?')
_CONTENTS = re.compile(r"\s*TOC\b")
_LONGEST_CODE, _DEEPEST = 4000, 50


class OpenFields:
    """A field has a code, which is never shown, and then its result, which is."""

    def __init__(self) -> None:
        self.addresses = [""]
        self.codes: list[str] = []
        self.in_code = False

    @property
    def in_contents(self) -> bool:
        return any(map(_CONTENTS.match, self.codes))

    def start_link(self, target: str, anchor: str) -> None:
        self.addresses.append(_address(target, anchor))

    def end_link(self) -> None:
        del self.addresses[max(1, len(self.addresses) - 1) :]

    def mark(self, kind: str) -> None:
        if kind == "begin" and len(self.codes) < _DEEPEST:
            self.start("")
            self.in_code = True
        elif kind == "separate" and self.codes:
            code = self.codes[-1]
            self.end()
            self.start(code)
        elif kind == "end":
            self.end()

    def add_code(self, text: str) -> None:
        if self.in_code and len(self.codes[-1]) < _LONGEST_CODE:
            self.codes[-1] += text

    def start(self, code: str) -> None:
        link = _LINK.match(code)
        self.codes.append(code)
        self.addresses.append(
            _address(link[1] or link[2] or "", link[3] or "") if link else self.addresses[-1]
        )

    def end(self) -> None:
        self.in_code = False
        if self.codes:
            self.codes.pop()
            self.end_link()


def _address(target: str, anchor: str) -> str:
    """A link to a place in the document, or to a file, leads nowhere once the text has left it."""
    if ":" not in target or not parser().validateLink(target):
        return ""
    return link_address(f"{target}#{anchor}" if anchor else target).replace("%%", "%25%")
