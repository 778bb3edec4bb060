"""As much of KDL as mechanics blocks use. It is forgiving, and every node keeps its source text."""

import re
from dataclasses import dataclass, field

Value = str | int | bool | None

_TOKEN = re.compile(
    r"""(?P<space>[^\S\n]+|\\[^\S\n]*\n)|(?P<end>[\n;])|(?P<comment>//[^\n]*|/\*.*?\*/)|(?P<mark>[{}=])"""
    r"""|(?P<raw>r?(?P<hashes>\#+)".*?"(?P=hashes)|r"[^"]*")|(?P<string>"(?:[^"\\]|\\.)*")"""
    r"""|(?P<word>[^\s{}=;"]+|")""",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|(.))", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "", "s": " ", "b": "", "f": "", '"': '"', "\\": "\\", "/": "/"}
_WORDS: dict[str, Value] = {"true": True, "false": False, "null": None}
DEEPEST = 20


@dataclass
class Node:
    name: str
    source: str = ""
    """As it was written, less its children and comments."""
    arguments: list[Value] = field(default_factory=list)
    properties: dict[str, Value] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)


def parse(text: str) -> list[Node]:
    """A comment becomes a node named "//". Nodes nested deeper than `DEEPEST` are read as siblings."""
    top: list[Node] = []
    lists = [top]
    node: Node | None = None
    key: str | None = None
    for token in _TOKEN.finditer(text):
        kind, word = token.lastgroup, token[0]
        if kind == "comment":
            note = word[2:].removesuffix("*/").strip()
            lists[-1].append(Node("//", word, [note]))
        elif word == "{":
            lists.append(node.children if node and len(lists) < DEEPEST else lists[-1])
            node = key = None
        elif kind == "end" or word == "}":
            if word == "}" and len(lists) > 1:
                lists.pop()
            node = key = None
        elif node is None:
            if kind != "space":
                node = Node(str(_value(kind, word)), word)
                lists[-1].append(node)
        else:
            node.source += word
            if word == "=" and node.arguments and key is None:
                key = str(node.arguments.pop())
                node.properties.setdefault(key, None)
            elif kind != "space" and key is None:
                node.arguments.append(_value(kind, word))
            elif kind != "space" and key is not None:
                node.properties[key], key = _value(kind, word), None
    return top


def _value(kind: str | None, word: str) -> Value:
    if kind == "string":
        return _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else _ESCAPES.get(m[2], m[0]), word[1:-1])
    if kind == "raw":
        return word.removeprefix("r").strip("#")[1:-1]
    if re.fullmatch(r"[+-]?[0-9]{1,9}", word):
        return int(word)
    return _WORDS.get(word.removeprefix("#"), word)
