"""A relationship map as a Mermaid flowchart."""

from collections.abc import Mapping, Sequence

from journal_tui.story.rows import Person

_SHAPES = {
    "pc": ("([", "])"),
    "npc": ("(", ")"),
    "place": ("[", "]"),
    "faction": ("{{", "}}"),
    "thing": ("[/", "/]"),
}


def flowchart(people: Sequence[Person], ties: Mapping[tuple[str, str], str]) -> str:
    nodes = {person.uid: f"p{number}" for number, person in enumerate(people, 1)}
    lines = [nodes[person.uid] + _quoted(person.name).join(_SHAPES[person.kind]) for person in people]
    lines += [f"{nodes[who]} -->|{_quoted(text)}| {nodes[other]}" for (who, other), text in ties.items()]
    return "flowchart LR\n" + "".join(f"    {line}\n" for line in lines)


def _quoted(text: str) -> str:
    """Labels may hold HTML, Markdown and directives, so every sign that could be one becomes a code."""
    plain = (
        each
        if each.isalnum() or each in " ,.'-?!/" or (each > "\x7f" and each.isprintable())
        else f"#{ord(each)};"
        for each in text
    )
    return f'"{"".join(plain) or " "}"'
