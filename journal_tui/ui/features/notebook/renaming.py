"""Renaming a page, after a look at every place where its name is written."""

from functools import partial

from journal_tui.journal.notebook import pages, renaming
from journal_tui.journal.notebook.renaming import Mention
from journal_tui.prose.phrases import counted
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, fit, row_width, wrapped, wrapped_row
from journal_tui.ui.shell.dialogs.form import text_prompt
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_NAME_ONLY, _ALL = "ctrl+n", "ctrl+a"
_KEYS = {"space": "", "tab": "tick", _ALL: "all", _NAME_ONLY: "leave the text"}


async def rename(desk: Desk, key: str) -> None:
    campaign, page = desk.campaign, pages.require(desk.campaign, key)
    free, label = partial(pages.free_title, campaign, own=key), "Name" if page.person else "Title"
    title = await desk.show(text_prompt(f"Rename {page.title}", label, free, page.title))
    if title is None or title == page.title:
        return
    found = renaming.mentions(campaign, page, title)
    ticked = await _choose(desk, f"{page.title} → {title}", found) if found else set()
    if ticked is not None:
        left = any(not mention.doubt and index not in ticked for index, mention in enumerate(found))
        renaming.rename(campaign, key, title, [found[index] for index in sorted(ticked)], keep_alias=left)
        desk.say_done(f"Renamed, with {counted(len(ticked), 'place')} in the text." if ticked else "Renamed.")


async def _choose(desk: Desk, title: str, found: list[Mention]) -> set[int] | None:
    ticked = {index for index, mention in enumerate(found) if not mention.doubt}

    def item(index: int) -> ListItem[int]:
        mention, on = found[index], index in ticked
        where = [(f" {mention.writing.where}", "quiet")]
        row = [("[x] " if on else "[ ] ", "quiet"), *_in_context(mention, on, 16, 60)]
        return ListItem(index, row, fit(where, min(20, row_width(where))))

    def preview(index: int, width: int) -> list[StyledRow]:
        mention = found[index]
        doubt = wrapped(mention.doubt, width, "warning") if mention.doubt else []
        return [*doubt, *wrapped_row(_in_context(mention, index in ticked, 70, 140), width)]

    items = [item(index) for index in range(len(found))]
    picker = Picker(
        title,
        items,
        search=None,
        numbered=False,
        enter="rename",
        keys=_KEYS,
        preview=preview,
        preview_rows=3,
        width=95,
    )
    picker.cancel_hint = "cancel"
    while True:
        count = f"{len(ticked):,} of {counted(len(found), 'place')}"
        picker.header = f"Cards and links follow by themselves. Change {count} too?"
        picked = await desk.show(picker)
        if picked is None or picked.key == _NAME_ONLY:
            return set() if picked else None
        if picked.key == "enter":
            return ticked
        if picked.key == _ALL:
            ticked = set() if len(ticked) == len(found) else set(range(len(found)))
            items = [item(index) for index in range(len(found))]
        elif picked.value is not None:
            ticked ^= {picked.value}
            items[picked.value] = item(picked.value)
        picker.fill(items, picked.value)


def _in_context(mention: Mention, changed: bool, before: int, after: int) -> StyledRow:
    text, start, end = mention.writing.text, mention.start, mention.end
    old, new = (" ".join(each.split()) for each in (mention.text, mention.becomes))
    change = [(old, "struck quiet"), (f"→{new}", "key")] if changed else [(old, "underline")]
    head, tail = text[max(0, start - before) : start], text[end : end + after]
    head = head.partition(" ")[2] if start > before and "\n" not in head and " " in head else head
    return [(head.rpartition("\n")[2], ""), *change, (tail.partition("\n")[0], "")]
