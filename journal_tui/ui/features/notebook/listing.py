"""The notebook: every page, the cast's first, as a list to search and to add to."""

from functools import cache

from journal_tui.journal.notebook import pages
from journal_tui.journal.notebook.pages import Page
from journal_tui.journal.play import sheets
from journal_tui.prose.links import as_words
from journal_tui.prose.phrases import counted
from journal_tui.prose.terms import folded
from journal_tui.prose.text import name_key
from journal_tui.rules.interface.questions import Field
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.features.cast.names import enter_here
from journal_tui.ui.features.cast.page_edits import attempt, kind_field, living, read_kind, standing
from journal_tui.ui.features.notebook.opening import target_at_cursor
from journal_tui.ui.shell.dialogs.form import Form, text_prompt
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.dialogs.stray_words import is_sentence

_NEW, _MAP, _LOOSE = "ctrl+n", "ctrl+t", "ctrl+e"
_HANDLERS = {
    "tab": "notebook.details:show_details",
    "f2": "notebook.renaming:rename",
    "delete": "notebook.details:trash",
}
_HINTS = {_NEW: "new", "tab": "details", "f2": "rename", "delete": "trash", _MAP: "map", _LOOSE: "loose ends"}
_NEW_PAGE, _NEW_IN_CAST = "+page", "+cast"
_PREVIEWED = 2000


async def show_notebook(desk: Desk) -> None:
    here = target_at_cursor(desk)
    key, query = here.key if here else None, ""

    def follow() -> None:
        listing.read()
        picker.title = listing.title
        picker.refill(listing.matching)

    while picked := await desk.show(picker := (listing := _Listing(desk)).picker(key, query), follow):
        key, query = picked.value, picker.query.text
        if await attempt(desk, _act(desk, picked.key, key, query)):
            return
        query = "" if picked.key in _HANDLERS else query  # it may have another name by now
        desk.reload()


async def _act(desk: Desk, pressed: str, key: str | None, query: str) -> object:
    """True if it has gone somewhere."""
    page, shell = pages.page_at(desk.campaign, key) if key else None, desk.shell
    if pressed in shell.undo_keys:
        await shell.perform(shell.undo_keys[pressed])
        return False
    if pressed == _MAP:
        return await shell.call_handler("cast.tie_map:show_map", key if page and page.person else None)
    if pressed == _LOOSE:
        return await shell.call_handler("cast.loose_ends:show_loose_ends")
    if pressed == _NEW:
        return await new_page(desk, "" if page else query)
    if pressed == "enter":
        if page is None:
            key = pages.add(desk.campaign, query).key if key == _NEW_PAGE else await _add_to_cast(desk, query)
        return key and await shell.perform("page", key)
    if page is not None and pressed in _HANDLERS:
        return await shell.call_handler(_HANDLERS[pressed], key)
    return page and await shell.perform("choose_reference", "page", key)


async def new_page(desk: Desk, title: str = "") -> bool:
    form = text_prompt("New page", "Title", lambda typed: pages.add(desk.campaign, typed), title.strip())
    page = await desk.show(form)
    return page is not None and bool(await desk.shell.perform("page", page.key))


async def _add_to_cast(desk: Desk, name: str) -> str | None:
    def add(form: Form[str]) -> str:
        name, kind = form["name"], read_kind(form["kind"])
        return enter_here(desk, lambda spot: sheets.add_person(desk.campaign, spot, name, kind)).uid

    fields = [Field(key="name", label="Name", value=name.strip()), kind_field("npc")]
    return await desk.show(Form("New in the cast", fields, add, start="kind", enter="add"))


class _Listing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.read()

    def read(self) -> None:
        desk = self._desk
        found = {page.key: page for page in pages.every_page(desk.campaign)}
        free = (page for page in found.values() if not page.person)
        self._pages = {person.uid: found[person.uid] for person in living(desk.campaign)}
        self._pages |= {page.key: page for page in sorted(free, key=lambda page: page.title.casefold())}
        self._items = {key: ListItem(key, _label(page), _kind(page)) for key, page in self._pages.items()}
        self._words = cache(self._read_words)
        self.title = f"Notebook · {counted(len(self._pages), 'page')}"

    def picker(self, start: str | None, query: str) -> Picker[str]:
        beside = self._desk.shell.key_of("choose_reference")
        return Picker(
            self.title,
            self.matching,
            search="A title, a name, a #tag or a kind; or a new one",
            query=query,
            start=start,
            enter="open",
            keys=_HINTS
            | ({beside: "beside"} if beside else {})
            | dict.fromkeys(self._desk.shell.undo_keys, ""),
            preview=self._preview,
            preview_rows=4,
            empty="Nothing is here yet. Type a title to start a page of lore, or a name to add to the cast.",
            placement="full",
        )

    def _read_words(self) -> dict[str, tuple[str, str, str]]:
        """Each page's names; its tags; and those with its kind."""
        words = {}
        for key, page in self._pages.items():
            names = folded(" ".join([page.title, *(page.person.aliases if page.person else ())]))
            tags = folded(" ".join(page.tags))
            words[key] = f" {names}", f" {tags}", f"{names} {tags} {_kind(page).casefold()}"
        return words

    def matching(self, typed: str) -> list[ListItem[str]]:
        if not (typed := typed.strip()):
            return list(self._items.values())
        tags = [f" {folded(word)}" for word in typed.split() if word.startswith("#")]
        words, known, found = folded(typed).split(), self._words(), list(self._pages)
        for word in words:
            found = [key for key in found if word in known[key][2]]
        for tag in tags:
            found = [key for key in found if tag in known[key][1]]
        whole, starts = f" {' '.join(words)}", [f" {word}" for word in words]
        near = (key for key in found if known[key][0].startswith(whole))
        exact = [key for key in near if name_key(self._pages[key].title) == name_key(typed)]
        found.sort(key=lambda key: (key not in exact, not all(map(known[key][0].__contains__, starts))))
        new: list[ListItem[str]] = [
            ListItem(_NEW_PAGE, [(f"+ New page “{typed}”", "accent")]),
            ListItem(_NEW_IN_CAST, [(f"+ Add “{typed}” to the cast", "accent")]),
        ]
        return [self._items[key] for key in found] + ([] if exact or tags or is_sentence(typed) else new)

    def _preview(self, key: str, width: int) -> list[StyledRow]:
        if key not in self._pages:
            about = (
                "For lore, rules or plans." if key == _NEW_PAGE else "An NPC, a place, a faction or a thing."
            )
            return wrapped(about, width, "quiet")
        page = self._pages[key]
        text = as_words(pages.text_in(self._desk.campaign, page.row)[:_PREVIEWED]).replace("\n\n", "\n")
        return wrapped(text or "Nothing is written here yet.", width, "" if text else "quiet")


def _kind(page: Page) -> str:
    return standing(page.person) if page.person else "page"


def _label(page: Page) -> StyledRow:
    person = page.person
    row = [(page.title, "quiet" if person and person.retired else "bold")]
    row += [(f"  {', '.join(person.aliases)}", "quiet")] if person and person.aliases else []
    return [*row, ("  #" + " #".join(page.tags), "accent")] if page.tags else row
