"""Undo and redo of everything but typing. Each changes only what still stands as the step left it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from journal_tui.errors import Refusal
from journal_tui.journal import standing
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.entries import close_gap, set_prose
from journal_tui.journal.folding import Placed
from journal_tui.journal.seams import carrying_new_text, seam_of
from journal_tui.prose.word_merge import taken_back
from journal_tui.storage import revisions, steps
from journal_tui.storage.edit import Edit, RowChange
from journal_tui.story.records import fill_mentions
from journal_tui.story.rows import CampaignRow, Chapter, Entry, Person, Row, Setting, Shelf

_TYPED = ("notes", "secrets", "synopsis", "beats")
_ABSENT: Any = object()

Values = dict[str, Any]


class Undone(NamedTuple):
    message: str
    chapter: int | None
    """Where it happened, if that chapter still stands."""
    scene: tuple[int, int] | None = None
    """The chapter and index at which it has put a scene."""


def undo(campaign: Campaign) -> Undone:
    return _step(campaign, backwards=True)


def redo(campaign: Campaign) -> Undone:
    return _step(campaign, backwards=False)


def _step(campaign: Campaign, backwards: bool) -> Undone:
    verb, did = ("undo", "Undid") if backwards else ("redo", "Redid")
    with campaign.edit() as edit:
        step = steps.top(campaign.read, undone=not backwards)
        if step is None:
            raise Refusal(f"There is nothing to {verb}.")
        reversal = _Reversal(campaign, edit, standing.net(step.changes), backwards)
        reversal.run()
        # What stayed is no longer the step's, so going the other way leaves it alone too.
        steps.mark(
            edit, step._replace(changes=standing.with_digests(campaign, reversal.done)), undone=backwards
        )
        here = step.chapter if step.chapter in campaign.tree else None
        where = f" in “{campaign.chapter(here).title}”" if here else ""
        opening = did if reversal.done or not reversal.remarks else f"Did not {verb}"
        message = " ".join([f"{opening} {step.label}{where}.", *reversal.remarks[:1]])
        return Undone(message, here, reversal.scene)


class _Reversal:
    """One undo or redo."""

    def __init__(self, campaign: Campaign, edit: Edit, changes: list[RowChange], backwards: bool) -> None:
        self.done: list[RowChange] = []
        self.remarks: list[str] = []
        self.scene: tuple[int, int] | None = None
        self._campaign, self._edit, self._changes, self._backwards = campaign, edit, changes, backwards
        self._seam = seam_of(campaign, changes)

    def run(self) -> None:
        if self._changes and self._changes[0].table == standing.SCENE_STEP:
            self._move_scene_back()
            return
        if self._play_has_gone_on():
            self.remarks.append("Play has gone on since, and this game's past can't be changed.")
            return
        shape = [change for change in self._changes if self._is_shape(change)]
        rest = [change for change in self._changes if not self._is_shape(change)]
        links_stand = all(map(self._link_stands, shape))
        if (
            shape
            and not (links_stand and self._seam_can_move())
            and (self._seam or not self._only_adds(shape))
        ):
            self.remarks.append("The chapters there have been changed since.")
            return
        settings = [change for change in rest if change.table in ("setting", "campaign")]
        if not all(map(self._stands_whole, settings)):  # rules and tables make sense only whole
            self.remarks.append("It has been changed since, and stays as it is.")
            rest = [change for change in rest if change not in settings]
        if all(self._may_hide(change) for change in shape if change.table == "chapter"):
            self._reshape(shape if links_stand else [change for change in shape if change.before is None])
        elif self._seam:
            return
        self._apply_each(sorted(rest, key=lambda change: change.table == "person"))  # a card keeps its people
        self._close_gaps()

    def _move_scene_back(self) -> None:
        from journal_tui.journal.history.scene_moves import reverse

        campaign, edit = self._campaign, self._edit
        try:
            self.done = [reverse(campaign, edit, self._changes[0], self._backwards)]
        except Refusal as refusal:
            if edit.wrote:
                raise
            self.remarks.append(str(refusal))
        else:
            berth = self._ends(self.done[0])[1]
            self.scene = berth["chapter"], berth["index"]

    def _close_gaps(self) -> None:
        for change in self.done if self._backwards else ():
            if change.table == "entry" and change.before is None:
                entry = self._campaign.read.get(Entry, change.id)
                if entry.kind != "prose":
                    close_gap(self._edit, entry, undoable=False)

    def _ends(self, change: RowChange) -> tuple[Values, Values]:
        """The fields as they should be now, and as they are to become."""
        before, after = change.before, standing.fields_of(change.after)
        if before is None:
            before, after = {"shelf": Shelf.GONE}, {"shelf": Shelf.LIVE}
        return (after, before) if self._backwards else (before, after)

    # The tree of chapters, which changes whole or not at all

    def _is_shape(self, change: RowChange) -> bool:
        return standing.relinks(self._campaign, change) or bool(
            self._seam and change.table == "entry" and "chapter" in change.after
        )

    def _link_stands(self, change: RowChange) -> bool:
        if change.table == "entry":
            return True
        row, (expected, _) = standing.row_of(self._campaign, change), self._ends(change)
        same = all(getattr(row, name) == expected[name] for name in ("parent", "rank") if name in expected)
        return same and standing.has_same_neighbours(self._campaign, change)

    def _seam_can_move(self) -> bool:
        """Text must not move into a chapter that has since been deleted, nor out of one."""
        if self._seam is None:
            return True
        (tail, split), tree = self._seam, self._campaign.tree
        moves = [change for change in self._changes if change.table == "entry" and "chapter" in change.after]
        heads = {end["chapter"] for change in moves for end in self._ends(change)} - {tail}
        if not self._backwards:  # it may have split several
            heads -= {each.id for each in self._changes if each.table == "chapter" and each.before is None}
        return all(head in tree for head in heads) and (tail in tree) == (split == self._backwards)

    def _only_adds(self, shape: list[RowChange]) -> bool:
        """A new chapter can go from anywhere, as the line closes up over it."""
        return self._backwards and any(change.before is None for change in shape)

    def _reshape(self, shape: list[RowChange]) -> None:
        with carrying_new_text(self._campaign, self._edit, shape):
            self._apply_each(shape)
        for change in shape:
            if change.before is None and not self._backwards:
                self._campaign.work_on(change.id)

    # Rows

    def _apply_each(self, changes: list[RowChange]) -> None:
        for change in changes:
            row, (expected, wanted) = standing.row_of(self._campaign, change), self._ends(change)
            if not self._may_hide(change):
                continue
            values = self._values(row, expected, wanted, in_shape=self._is_shape(change))
            if any(
                _plain(values.get(name, _ABSENT)) != _plain(wanted[name])
                for name in wanted.keys() - {"words"}
            ):
                self._keep(row, partly=bool(values))
            if values:
                self._write(row, values)
                self.done.append(_only(change, values))

    def _values(self, row: Row, expected: Values, wanted: Values, in_shape: bool) -> Values:
        values: Values = {}
        for name in wanted.keys() - {"words"}:
            now = _plain(getattr(row, name))
            typed = name in _TYPED or (name == "body" and isinstance(row, Entry) and row.kind == "prose")
            was, to_be = _plain(expected[name]), _plain(wanted[name])
            value = taken_back(was, to_be, now) if typed else _taken_back(was, to_be, now)
            if name == "shelf" and (to_be or now != Shelf.GONE or was == Shelf.GONE):
                value = to_be
            if value != now or now == to_be:
                values[name] = value
        if isinstance(row, Entry):
            place: Values = {name: wanted[name] for name in ("chapter", "position") if name in wanted}
            looked_at = ["chapter"] if in_shape else place
            unmoved = all(getattr(row, name) == expected[name] for name in looked_at)
            values = {name: value for name, value in values.items() if name not in place}
            if unmoved and (in_shape or place.get("chapter", row.chapter) in self._campaign.tree):
                values |= place
        return values

    def _write(self, row: Row, values: Values) -> None:
        edit, values = self._edit, dict(values)
        if isinstance(row, Entry) and row.kind == "prose":
            if "body" in values:
                revisions.cut(edit.reader, row.chapter, "before an undo or redo")
                row = set_prose(edit, row, values.pop("body"))
            if values.get("shelf") == Shelf.GONE:
                values["shelf"] = Shelf.TRASH
        if isinstance(row, Person) and row.shelf == Shelf.GONE and (page := edit.reader.page(row.uid)):
            edit.update(page, shelf=Shelf.LIVE)  # a step of format 1 knows nothing of their page
        typed = msgspec.convert(msgspec.structs.asdict(row) | values, type(row))
        edit.update(row, **{name: getattr(typed, name) for name in values})

    def _stands_whole(self, change: RowChange) -> bool:
        row, (expected, wanted) = standing.row_of(self._campaign, change), self._ends(change)
        if isinstance(row, Setting) and "value" in expected:
            return bool(msgspec.json.decode(row.value) == msgspec.json.decode(expected["value"]))
        if wanted.get("shelf") and not standing.has_same_content(self._campaign, change):
            return False
        return all(getattr(row, name) == value for name, value in expected.items() if name != "shelf")

    def _may_hide(self, change: RowChange) -> bool:
        """False if it would put out of sight a row that holds later work."""
        campaign = self._campaign
        if not self._ends(change)[1].get("shelf"):
            return True
        row = standing.row_of(campaign, change)
        if isinstance(row, Chapter) and row.id in campaign.tree and len(campaign.tree) == 1:
            self.remarks.append(f"“{row.title}” stays, because a campaign needs a chapter.")
        elif isinstance(row, Chapter) and self._is_new(change) and self._holds_work(row):
            self.remarks.append(f"“{row.title}” stays, because it has words or rolls in it.")
        elif isinstance(row, Person) and standing.has_taken_part_since(campaign, change, row):
            self.remarks.append(f"{row.name} stays, having taken part in the story since.")
        elif not standing.has_same_content(campaign, change) or self._has_notes(row, change):
            self._keep(row, partly=False)
        else:
            return True
        return False

    def _has_notes(self, row: Row, change: RowChange) -> bool:
        """Whether it is someone new, on whose page there are words that undoing this step hasn't taken."""
        page = (
            self._campaign.read.page(row.uid) if isinstance(row, Person) and change.before is None else None
        )
        written = self._campaign.read.entries(page.id) if page and page.about and not page.shelf else ()
        return any(entry.body.strip() for entry in written)

    def _is_new(self, change: RowChange) -> bool:
        """What was typed in a chapter that was split off goes back with the rest."""
        return change.before is None and self._seam != (change.id, True)

    def _holds_work(self, chapter: Chapter) -> bool:
        own = {change.id: change for change in self._changes if change.table == "entry"}
        return any(
            entry.id not in own or not standing.has_same_content(self._campaign, own[entry.id])
            for entry in self._campaign.read.entries(chapter.id)
            if entry.body.strip()
        )

    def _play_has_gone_on(self) -> bool:
        """In a game where each turn depends on all before it."""
        campaign = self._campaign
        own = {change.id for change in self._changes if change.table == "entry" and change.before is None}
        cards = [card for key in sorted(own) if (card := campaign.read.get(Entry, key)).kind == "record"]
        if not any(card.record.changes for card in cards) or campaign.referee.game.editable_past:
            return False
        first, is_fixed = cards[0], campaign.referee.is_fixed
        later = (each.record for each in _built_on(campaign, first) if each.entry not in own)
        return is_fixed(first.record) and any(map(is_fixed, later))

    def _keep(self, row: Row, partly: bool) -> None:
        name = _name(self._campaign, row)
        stays = f"What has been changed in {name} since" if partly else f"{name} has been changed since, and"
        self.remarks.append(f"{stays[0].upper()}{stays[1:]} stays.")


def _built_on(campaign: Campaign, card: Entry) -> Iterator[Placed]:
    """The records that have it in their past. A what-if that forks before it doesn't."""
    folding = campaign.folding
    yield from (each for each in folding.records(card.chapter) if each.position > card.position)
    for chapter in filter(campaign.tree.__contains__, campaign.tree.downstream([card.chapter])):
        for stop in (stop for stop in folding.way(chapter) if stop.chapter == card.chapter):
            if stop.before is None or campaign.read.get(Entry, stop.before).position > card.position:
                yield from folding.read_records(chapter)


def _name(campaign: Campaign, row: Row) -> str:
    match row:
        case Entry(kind="prose"):
            return "a passage"
        case Entry():
            return f"“{fill_mentions(row.record.title, campaign.name_of)}”"
        case Chapter():
            return f"“{row.title}”"
        case Person() | CampaignRow():
            return f"“{row.name}”"
    return "a setting"


def _only(change: RowChange, values: Values) -> RowChange:
    """The part of a change that has to do with these fields."""
    if change.before is None:
        return change
    dropped = change.before.keys() - values.keys()
    before, after = (
        {k: v for k, v in side.items() if k not in dropped} for side in (change.before, change.after)
    )
    return RowChange(change.table, change.id, before, after)


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


def _taken_back(expected: Any, wanted: Any, now: Any) -> Any:
    """Lists of words go member by member, and tables key by key."""
    if now == expected:
        return wanted
    sides = (expected, wanted, now)
    if all(isinstance(side, dict) for side in sides):
        keys = {key: _taken_back(*(side.get(key, _ABSENT) for side in sides)) for key in now | wanted}
        return {key: value for key, value in keys.items() if value is not _ABSENT}
    if all(isinstance(side, list) and all(isinstance(word, str) for word in side) for side in sides):
        kept = [word for word in now if word in wanted or word not in expected]
        return kept + [word for word in wanted if word not in expected and word not in now]
    return now
