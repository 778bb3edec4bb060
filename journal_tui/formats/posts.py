"""Cutting a long text into posts."""

import re

_TAG = re.compile(r"\[(/?)(b|i|u|s|quote|spoiler|code|list|center|url)(?:=[^\]]*)?\]")
_FENCE = re.compile(r"^`{3,}", re.M)


def split_posts(text: str, limit: int, bbcode: bool = False) -> list[str]:
    """Cuts between paragraphs, and within one only if it is too long alone.

    Markup that is open at a cut is closed there, and opened again in the next post.
    """
    posts: list[str] = []
    text, carried = text.strip("\n"), 0
    while len(text) > limit:
        room = limit
        while True:
            cut = _cut(text, carried, room)
            closing, opening = _open_tags(text[:cut]) if bbcode else _open_fence(text[:cut])
            if len(opening) + len(closing) > limit // 2:  # too much to carry over and still get on
                closing = opening = ""
            if cut + len(closing) <= limit:
                break
            room = limit - len(closing)
        posts.append(text[:cut].rstrip() + closing)
        text, carried = opening + text[cut:].lstrip("\n").removeprefix(" "), len(opening)
    return [post for post in [*posts, text] if post.strip()]


def _cut(text: str, start: int, room: int) -> int:
    for gap, kept in (("\n\n", 0), ("\n", 0), (". ", 1), ("。", 1), (" ", 0)):
        if (found := text.rfind(gap, start + 1, room + len(gap) - kept)) > 0:
            return found + kept
    return room


def _open_tags(text: str) -> tuple[str, str]:
    stack: list[re.Match[str]] = []
    for tag in _TAG.finditer(text):
        if not tag[1]:
            stack.append(tag)
        elif stack:
            stack.pop()
    return "".join(f"[/{tag[2]}]" for tag in reversed(stack)), "".join(tag[0] for tag in stack)


def _open_fence(text: str) -> tuple[str, str]:
    fence = ""
    for found in _FENCE.findall(text):
        if not fence or len(found) >= len(fence):
            fence = "" if fence else found
    return (f"\n{fence}", f"{fence}\n") if fence else ("", "")
