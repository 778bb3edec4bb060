"""What a merge has left for the writer to decide: listing it, and taking a side."""

import sys
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal import clashes
from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Spot
from journal_tui.journal.merging import disputes, reading
from journal_tui.journal.merging.applying import Applier, Changes
from journal_tui.journal.merging.state import Key, Part, State, ThingFields
from journal_tui.journal.merging.values import is_pack
from journal_tui.journal.notebook.pages import page_in
from journal_tui.prose.paragraphs import SIGN, Paragraph, PlacedWording, conflicts_in, read_parts, spell_parts
from journal_tui.prose.phrases import counted, listed
from journal_tui.storage import headings, revisions, whole
from journal_tui.storage.edit import Edit
from journal_tui.story.records import Line, Record, fill_mentions
from journal_tui.story.rows import CONFLICTS, Chapter, Entry, Person, Shelf, encode

BOTH = "Keep all"
_OPENING = 40
_TWICE = "over turns that were played twice"


class Choice(NamedTuple):
    writer: str
    text: str
    take: Callable[[Edit], object]


class Conflict(NamedTuple):
    about: str
    """Completes "A conflict ...", as in "in “The Duel”, over the title"."""
    choices: list[Choice]
    spot: Spot | None = None

    def __str__(self) -> str:
        writers = dict.fromkeys(choice.writer for choice in self.choices if choice.writer != BOTH)
        return f"A conflict {self.about} ({listed(writers)})."

    @property
    def identity(self) -> object:
        return self.about, [choice[:2] for choice in self.choices]


def find(campaign: Campaign, chapters: Collection[int] | None = None) -> list[Conflict]:
    """In reading order, then those of the cast and the rules. `chapters` narrows the search."""
    found = [
        *_in_prose(campaign, chapters),
        *_in_play(campaign, chapters),
        *_in_long_fields(campaign),
        *_in_fields(campaign),
    ]
    order = campaign.tree.reading_order() if found else {}

    def place(conflict: Conflict) -> tuple[int, str, int]:
        if (spot := conflict.spot) is None:
            return sys.maxsize, "", 0
        position = campaign.read.get(Entry, spot.before).position if spot.before else ""
        return order.get(spot.chapter, len(order) + spot.chapter), position, spot.offset

    return sorted(found, key=place)


def note(campaign: Campaign, changes: Changes | None = None, old: Collection[str] = ()) -> list[str]:
    """After a merge: keeps where its conflicts are, so the app needn't search.

    Returns them as remarks, but for the `old` ones, as `standing` gave them before it.
    """
    chapters = None
    if changes is not None:
        later = campaign.tree.downstream(changes.chapters) if changes.counts["card"] else ()
        chapters = {*changes.chapters, *later, *campaign.settings.get(CONFLICTS, ())}
    found = find(campaign, chapters)
    where = sorted({each.spot.chapter for each in found if each.spot}) if found else None
    if where != campaign.settings.get(CONFLICTS):
        campaign.set_setting(CONFLICTS, where)
    found = [each for each in found if str(each) not in old]
    more = [f"There are {counted(len(found) - 5, 'more conflict')}."] if len(found) > 6 else []
    return [f"{str(each)[:-1]}: both versions are kept." for each in found[: 5 if more else 6]] + more


def standing(campaign: Campaign) -> set[str]:
    """Those that earlier merges have remarked on."""
    chapters = campaign.settings.get(CONFLICTS)
    return set() if chapters is None else {str(each) for each in find(campaign, chapters)}


def noted(campaign: Campaign, also: int) -> list[Conflict]:
    """Those that are left of what merges have noted, and any in one more chapter."""
    return find(campaign, {also, *campaign.settings.get(CONFLICTS, ())})


def warnings(campaign: Campaign, chapters: Collection[int], made: str = "export") -> list[str]:
    """For an export of these chapters, or whatever else is made of them."""
    spots = [each.spot for each in find(campaign, chapters) if each.spot and each.spot.chapter in chapters]
    if not spots:
        return []
    titles = dict.fromkeys(f"“{campaign.chapter(spot.chapter).title}”" for spot in spots)
    where = listed([*titles][:3] + (["more"] if len(titles) > 3 else []))
    return [
        f"Warning: {counted(len(spots), 'unresolved conflict')} in {where}. Every version is in this {made}."
    ]


def take(campaign: Campaign, conflict: Conflict, choice: int) -> str:
    """It can be undone. Returns advice on what is left to tidy, if anything is."""
    with campaign.edit("settling a conflict", conflict.spot and conflict.spot.chapter) as edit:
        chapters = [conflict.spot.chapter] if conflict.spot else []
        current = next(
            (each for each in find(campaign, chapters) if each.identity == conflict.identity), None
        )
        if current is None:
            raise Refusal("That conflict has changed, or been settled, in the meantime.")
        current.choices[choice].take(edit)
    if conflict.about.endswith(_TWICE) and (title := _title_given_twice(campaign, chapters[0])):
        return f"Two chapters are now called “{title}”. Merge the first with the next to join them."
    return ""


def _title_given_twice(campaign: Campaign, chapter: int) -> str:
    """Each side may have opened a month's chapter, and one with prose in it outlives its turns."""
    titles = headings.titles(campaign.read)
    line = campaign.tree.line(chapter) if chapter in campaign.tree else campaign.tree.line()
    return next((titles[one] for one, other in pairwise(line) if titles[one] == titles[other]), "")


def _in_sight(campaign: Campaign, chapter: int) -> bool:
    return chapter in campaign.tree or page_in(campaign, chapter) is not None


# Paragraphs


def _in_prose(campaign: Campaign, chapters: Collection[int] | None) -> Iterator[Conflict]:
    for chapter in whole.chapters_saying(campaign.read, SIGN, chapters):
        if not _in_sight(campaign, chapter):
            continue
        entries, row = campaign.read.entries(chapter), campaign.chapter(chapter)
        blocks = [entry.body if entry.kind == "prose" else None for entry in entries]
        for number, group in enumerate(conflicts_in(blocks)):
            choices = _wordings(group, partial(_keep_in_chapter, campaign, row, number))
            spot = Spot(chapter, entries[group[0].block].id, group[0].start)
            yield Conflict(f"in “{row.title}”, over “{_opening(choices[0].text)}”", choices, spot)


def _in_long_fields(campaign: Campaign) -> Iterator[Conflict]:
    for person in campaign.live_cast:
        for number, group in enumerate(conflicts_in([person.secrets])):
            keep = partial(_keep_in_field, person, "secrets", number)
            yield Conflict(f"in {person.name}'s secrets", _wordings(group, keep))
    for chapter in (
        campaign.chapter(key) for key, plan in headings.plans(campaign.read).items() if SIGN in plan
    ):
        for field in ("beats", "notes"):
            for number, group in enumerate(conflicts_in([getattr(chapter, field)])):
                about = f"in the {field} of “{chapter.title}”, over “{_opening(group[0].wording.text)}”"
                yield Conflict(about, _wordings(group, partial(_keep_in_field, chapter, field, number)))


def _wordings(group: list[PlacedWording], keep: Callable[[list[str], Edit], None]) -> list[Choice]:
    choices = [Choice(writer, text, partial(keep, [text])) for (text, writer), *_ in group]
    return [*choices, Choice(BOTH, "", partial(keep, [choice.text for choice in choices]))]


def _keep_in_chapter(campaign: Campaign, chapter: Chapter, number: int, texts: list[str], edit: Edit) -> None:
    parts = _keeping(reading.parts_of(campaign.read.entries(chapter.id)), number, texts)
    revisions.cut(campaign.read, chapter.id, "before settling a conflict")
    Applier(campaign, edit).apply(State(texts={chapter.uid: parts}))


def _keep_in_field(row: Person | Chapter, field: str, number: int, texts: list[str], edit: Edit) -> None:
    parts = _keeping(read_parts([getattr(row, field)]), number, texts)
    kept: ThingFields = {field: "".join(map(str, spell_parts(parts)))}
    edit.update(row, **kept)


def _keeping(parts: list[Part], number: int, texts: list[str]) -> list[Part]:
    at, old = [(at, p) for at, p in enumerate(parts) if isinstance(p, Paragraph) and len(p.wordings) > 1][
        number
    ]
    kept = [Paragraph.plain(text, None if index else old.gap) for index, text in enumerate(texts)]
    return [*parts[:at], *kept, *parts[at + 1 :]]


def _opening(text: str) -> str:
    text = " ".join(text[: 4 * _OPENING].split())
    return text if len(text) <= _OPENING else f"{text[:_OPENING].rstrip()}…"


# Play


def _in_play(campaign: Campaign, chapters: Collection[int] | None) -> Iterator[Conflict]:
    for clash in clashes.find(campaign, chapters):
        if isinstance(clash, clashes.TwicePlayed):
            card, about = clash.second[0], _TWICE
            choices = [
                Choice(_maker(campaign, own[0]), _turns(campaign, own), partial(_drop_turns, campaign, other))
                for own, other in ((clash.first, clash.second), (clash.second, clash.first))
            ]
        else:
            card, about = clash.card, _question(campaign, clash)
            name, lost, new = _disagreement(campaign, clash)
            choices = [
                Choice(
                    _maker(campaign, clash.overruled),
                    lost,
                    partial(_take_back, clash, f"{name} stays {lost}"),
                ),
                Choice(_maker(campaign, card), new, partial(clashes.accept, clash=clash)),
            ]
        yield Conflict(
            f"in “{campaign.chapter(card.chapter).title}”, {about}", choices, Spot(card.chapter, card.id)
        )


def _question(campaign: Campaign, clash: clashes.Overwrite) -> str:
    name, lost, new = _disagreement(campaign, clash)
    whose = f"{campaign.name_of(clash.value.who)}'s " if clash.value.who in campaign.cast else ""
    return f"over {whose}{name}, which is {lost} or {new}"


def _disagreement(campaign: Campaign, clash: clashes.Overwrite) -> tuple[str, str, str]:
    """What the value is called, and its two sides."""
    if not clash.value.item:
        parts = clash.value.key.split("/")
        name = " ".join(parts[1:]) if len(parts) == 3 and parts[1] not in campaign.cast else parts[-1]
        return name, _shown(clash.lost), _shown(clash.new)
    name = (clash.lost or clash.new).get("name", clash.value.item)
    if not (clash.lost and clash.new):
        return name, "kept" if clash.lost else "removed", "kept" if clash.new else "removed"
    lost, new = _differences(campaign, "", [clash.lost, clash.new])
    return name, f"“{lost}”", f"“{new}”"


def _maker(campaign: Campaign, card: Entry) -> str:
    return card.writer or f"device {card.origin[-4:]}"


def _turns(campaign: Campaign, cards: list[Entry]) -> str:
    return f"{counted(len(cards), 'card')}, from “{fill_mentions(cards[0].record.title, campaign.name_of)}”"


def _drop_turns(campaign: Campaign, cards: list[Entry], edit: Edit) -> None:
    """With any chapter that they opened and that holds nothing else."""
    for card in cards:
        edit.update(card, shelf=Shelf.TRASH)
    for chapter in dict.fromkeys(card.chapter for card in cards):
        if not any(entry.body.strip() for entry in campaign.read.entries(chapter)):
            edit.update(campaign.chapter(chapter), shelf=Shelf.TRASH)


def _take_back(clash: clashes.Overwrite, outcome: str, edit: Edit) -> None:
    record = clash.card.record
    changes = [change for change in record.changes if not clash.value.is_changed_by(change)]
    lines = [*record.lines, Line(f"But {outcome}, as another copy had it.")]
    edit.update(clash.card, body=encode(replace(record, changes=changes, lines=lines, fixed=True)))


# Titles, names, sheets, tables and cards


def _in_fields(campaign: Campaign) -> Iterator[Conflict]:
    kept = [dispute for dispute in disputes.kept(campaign) if dispute.sides]
    state = _disputed_things(campaign, [dispute.key for dispute in kept]) if kept else State()
    for (key, field), sides in state.disputes.items():
        fields = state.things[key]
        if fields.get("shelf") or (field == "title" and fields.get("about")):  # that only echoes their name
            continue
        about, spot = _whereabouts(campaign, key, field, fields)
        if spot and not _in_sight(campaign, spot.chapter):
            continue
        texts = _differences(campaign, field, [side.value for side in sides])
        if field == "card" and spot and spot.before:
            records = [msgspec.convert(side.value[1], Record) for side in sides]
            if clash := clashes.settled_both_ways(campaign, campaign.read.get(Entry, spot.before), records):
                about = f"in “{campaign.chapter(spot.chapter).title}”, {_question(campaign, clash)}"
                _, *texts = _disagreement(campaign, clash)
        choices = [
            Choice(side.writer or "another copy", text, partial(_set_field, campaign, key, field, side.value))
            for side, text in zip(sides, texts, strict=True)
        ]
        yield Conflict(about, choices, spot)


def _disputed_things(campaign: Campaign, keys: list[Key]) -> State:
    read, state = campaign.read, reading.read_outline(campaign)
    reading.add_settings(
        state, filter(None, (read.setting(key.name) for key in keys if key.kind == "setting"))
    )
    reading.add_cards(
        state, whole.cards(read, [key.name for key in keys if key.kind == "card"]), campaign.writer
    )
    disputes.add_to(state, campaign)
    return state


def _whereabouts(campaign: Campaign, key: Key, field: str, fields: ThingFields) -> tuple[str, Spot | None]:
    if key.kind == "chapter":
        row = next(row for row in whole.rows(campaign.read, Chapter) if row.uid == key.name)
        return f"in “{row.title}”, over its {field}", Spot(row.id)
    if key.kind == "card":
        (card,) = whole.cards(campaign.read, [key.name])
        title = fill_mentions(card.record.title, campaign.name_of)
        return f"in “{campaign.chapter(card.chapter).title}”, over “{title}”", Spot(card.chapter, card.id)
    if key.kind == "person":
        return f"over {fields['name']}'s {'starting sheet' if field == 'sheet' else field}", None
    return "over the rules" if is_pack(key) else f"over “{key.name.rpartition('/')[2]}”", None


def _set_field(campaign: Campaign, key: Key, field: str, value: Any, edit: Edit) -> None:
    state = _disputed_things(campaign, [key])
    others = [each for each in disputes.kept(campaign) if (each.key, each.field) != (key, field)]
    Applier(campaign, edit).apply(State({key: state.things[key] | {field: value}}))
    disputes.keep(campaign, [*others, disputes.Dispute(key, field, value, [])])


def _differences(campaign: Campaign, field: str, values: list[Any]) -> list[str]:
    """Of a table, only what isn't the same on every side."""
    if field == "card":
        records = (msgspec.convert(record, Record).without_secrets() for _, record in values)
        return [fill_mentions(" · ".join(line.text for line in r.lines), campaign.name_of) for r in records]
    if not all(isinstance(value, dict) for value in values):
        return [_shown(value) for value in values]
    every = dict.fromkeys(name for value in values for name in value)
    names = [name for name in every if any(value.get(name) != values[0].get(name) for value in values)]
    parts = {name: _differences(campaign, "", [value.get(name) for value in values]) for name in names}
    return ["; ".join(f"{name}: {parts[name][at]}" for name in names) for at in range(len(values))]


def _shown(value: object) -> str:
    return "nothing" if value is None else value if isinstance(value, str) else encode(value)
