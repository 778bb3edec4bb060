"""Searching the whole campaign as you type."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from journal_tui.journal.history.outline import Outline
from journal_tui.journal.writing.searching import Hit, Searcher
from journal_tui.prose.terms import read_terms, spans_of
from journal_tui.story.rows import Chapter, Entry
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import Styled, StyledRow, fit, row_width, spread, wrapped_row
from journal_tui.ui.features.cast.indexing import advance_briefly, catching_up, progress
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker
from journal_tui.ui.shell.slicing import between_keys

_PERSON, _STORYLINE = "ctrl+t", "ctrl+o"
_SHOWN = 200
_SIGNS = {"prose": "  ", "note": "% ", "record": "┃ ", "plan": "» ", "page": "@ "}


class _Snippet(Sequence[Styled]):
    """A row that is worked out only if it comes into view."""

    def __init__(self, hit: Hit) -> None:
        self._hit = hit

    @cached_property
    def _spans(self) -> list[Styled]:
        return [(_SIGNS[self._hit.kind], "quiet"), *emphasised(self._hit, 16, 120)]

    def __getitem__(self, index: Any) -> Any:
        return self._spans[index]

    def __iter__(self) -> Iterator[Styled]:
        return iter(self._spans)

    def __len__(self) -> int:
        return len(self._spans)


def emphasised(hit: Hit, before: int, length: int) -> list[Styled]:
    return [(text, "key underline" if matched else "") for text, matched in hit.snippet(before, length)]


def jump_to(desk: Desk, hit: Hit) -> None:
    if place := hit.place:
        desk.go_to(*place)


class _Search:
    def __init__(self, desk: Desk, query: str) -> None:
        self.desk, self.searcher = desk, Searcher(desk.campaign)
        self.filters: dict[str, str | None] = {_PERSON: None, _STORYLINE: None}
        self.indexing = ""
        self._counts: dict[str, tuple[int, int]] = {}
        self._where = cache(lambda hit: hit.where(desk.campaign))
        self.behind = advance_briefly(self.searcher)
        self.picker: Picker[Hit] = Picker(
            "Search",
            self._items,
            search="Words in the prose, records, notes, plans or pages",
            query=query,
            keys={_PERSON: "person", _STORYLINE: "storyline"},
            enter="go there",
            header=self._header,
            preview=self._preview,
            preview_rows=5,
            empty="Type a word or two from the story. Enter goes to the place.",
            placement="full",
        )
        self.picker.query.selected = bool(query)

    def refresh(self) -> None:
        self.picker.fill(self._items)

    async def finish_indexing(self) -> None:
        if not self.behind:
            return
        total = self.searcher.index.behind()

        def show_progress() -> None:
            self.indexing = f"still indexing: {progress(self.searcher, total)}"
            self.picker.redraw()

        await between_keys(catching_up(self.searcher), show_progress)
        self.indexing = ""
        self.refresh()
        self.picker.redraw()

    async def choose_filter(self, key: str) -> None:
        campaign = self.desk.campaign
        people = campaign.live_cast
        if key == _STORYLINE:
            viewpoints = Outline(campaign).storylines()
            people = [person for person in people if person.uid in viewpoints]
        title, everything = (
            ("Only where someone appears", "Anyone")
            if key == _PERSON
            else ("Whose storyline?", "All chapters")
        )
        items = [ListItem("", everything), *(ListItem(person.uid, person.name) for person in people)]
        header = "No chapter has a point of view yet." if key == _STORYLINE and not people else ""
        if picked := await self.desk.show(Picker(title, items, header=header, width=48)):
            self.filters[key] = picked.value or None
            self.picker.index = 0
            self.refresh()

    def _items(self, query: str) -> list[ListItem[Hit]]:
        hits, total = self.searcher.search(query, self.filters[_PERSON], self.filters[_STORYLINE], _SHOWN)
        self._counts[query] = len(hits), total
        return [ListItem(hit, _Snippet(hit), self._short_title(hit)) for hit in hits]

    def _short_title(self, hit: Hit) -> StyledRow:
        row = [(f" {self._where(hit)}", "quiet")]
        return fit(row, min(20, row_width(row)))

    def _header(self, width: int) -> list[StyledRow]:
        query, name_of = self.picker.query.text, self.desk.campaign.name_of
        person, storyline = self.filters[_PERSON], self.filters[_STORYLINE]
        shown, total = self._counts.get(query, (0, 0))
        count = (
            f"{shown} of {total:,} matches" if total > shown else f"{total} match{'' if total == 1 else 'es'}"
        )
        if not total:
            count = "Nothing matches; try fewer words" if query.strip() or person else ""
        scope: StyledRow = [
            (f"With {name_of(person)}", "accent") if person else ("Anyone", "quiet"),
            (" · ", "quiet"),
            (f"{name_of(storyline)}'s storyline", "accent") if storyline else ("all chapters", "quiet"),
        ]
        return [spread(scope, [(self.indexing or count, "quiet")], width)]

    def _preview(self, hit: Hit, width: int) -> list[StyledRow]:
        kind = {"note": " · a note to self", "record": " · a record"}.get(hit.kind, "")
        heading = [(self._where(hit), "title"), (kind, "quiet")]
        reach = 2 * width if width > 70 else 8 * width
        return [heading, *wrapped_row(emphasised(hit, reach // 2, 2 * reach), width)]


async def _go_to(desk: Desk, hit: Hit, query: str) -> None:
    def first_match(text: str) -> int | None:
        """The cursor goes there with nothing selected, as the next key may well be typing."""
        return next((start for start, _ in spans_of(read_terms(query), text)), None)

    if isinstance(source := hit.source, Entry):
        jump_to(desk, hit)
    else:
        key = str(source.id) if isinstance(source, Chapter) else source.key
        await desk.shell.perform("page", key, hit.kind, first_match)


_last_queries: dict[str, str] = {}


async def search(desk: Desk) -> None:
    """It opens on the selected words, or else on the last search."""
    selected, uid = desk.document.selected_text(), desk.campaign.row.uid
    query = _last_queries.get(uid, "")
    if 0 < len(selected) < 80 and "\n" not in selected and not spans_of(read_terms(query), selected):
        query = selected
    state = _Search(desk, query)
    with desk.shell.meanwhile(state.finish_indexing):
        while (picked := await desk.show(state.picker)) and (picked.key != "enter" or picked.value is None):
            await state.choose_filter(picked.key)
    _last_queries[uid] = query = state.picker.query.text
    if picked and picked.value is not None:
        await _go_to(desk, picked.value, query)
