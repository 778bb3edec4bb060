"""Two to five devices do all that a writer can, and their changes arrive badly: all end with one story.

The words that count are each typed only once, so that one which is lost or doubled can be named.
Ids come from a seed, so the steps that Hypothesis prints for a failure replay it.
For a long run: JOURNAL_TUI_LONG=1 pytest tests/safety/test_any_devices.py
"""

import os
import re
import tempfile
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from journal_tui.errors import Refusal
from journal_tui.journal import chapters, undoing
from journal_tui.journal.archives.archive import export_archive, import_archive
from journal_tui.journal.cast import people
from journal_tui.journal.draft import Draft
from journal_tui.journal.exports.export_options import ExportOptions
from journal_tui.journal.exports.exporting import export
from journal_tui.journal.fields import type_into
from journal_tui.journal.folding import Spot
from journal_tui.journal.history import continuity, parts, reshaping, rewriting, scene_moves
from journal_tui.journal.history.scenes import scenes_of
from journal_tui.journal.imports.importing import import_files
from journal_tui.journal.merging import conflicts, keeping
from journal_tui.journal.merging.replica import Replica
from journal_tui.journal.merging.writers import set_writer
from journal_tui.journal.notebook import pages
from journal_tui.journal.play import sheets
from journal_tui.journal.safety import checking, trash
from journal_tui.journal.safety.comparing import Comparison, revisions_of
from journal_tui.storage import backups, restoring
from tests.support import histories
from tests.support.copies import Copy, meet, story
from tests.support.stories import blocks_of

WORD = re.compile(r"w[0-9]+")
picks = st.integers(0, 99)
SHEETS = {"freeform": {}, "boarbristle": {"house": "minerval"}}
COMMON = ("the", "and", "she said", "of the", "in a")
TAKES_WORDS = re.compile(r"(Un|Re)did (deleting|restoring|settling)")
WRITERS = ("Ann", "Bob", "Ann", "Cy", "")


def pick(items, number):
    return items[number % len(items)]


def items_of(blocks):
    """Cards and paragraphs. A conflict is one item, with all its sides and their notes."""
    whole = r"(?:%%Conflict .*\n.*\n\n(?=%%Conflict (?!1 )))*%%Conflict .*\n.*|.+"
    return [item for b in blocks for item in ([b] if isinstance(b, int) else re.findall(whole, b))]


def words_in(campaign):
    """Each word in sight, counted once for all the sides of a conflict that have it."""
    campaign.refresh()
    texts = [pages.text_of(campaign, page.key) for page in pages.every_page(campaign)]
    texts += [person.secrets for person in campaign.live_cast]
    for chapter in campaign.tree.parents:
        texts.append(campaign.chapter(chapter).notes)
        texts.append(
            "\n".join(entry.body for entry in campaign.read.entries(chapter) if entry.kind == "prose")
        )
    found = Counter()
    for text in texts:
        found.update(WORD.findall(re.sub(r"%%Conflict .*\n.*| / .*", "", text)))
        found |= Counter(set(WORD.findall(text)))
    return found


class Devices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.copies, self.files, self.archives, self.backups, self.sent = [], [], [], [], {}
        self.numbers, self.written, self.removed = count(), set(), defaultdict(set)
        self.windows, self.exported, self.may_be_twice, self.ids = {}, {}, set(), Random()
        self.seeded = patch("os.urandom", self.ids.randbytes)
        self.seeded.start()

    @initialize(
        devices=st.integers(2, 5),
        game=st.sampled_from(list(SHEETS)),
        seed=st.integers(0, 9999),
        apart=st.sampled_from([False, False, True]),
    )
    def begin(self, devices, game, seed, apart):
        """Those that begin `apart` are copies of the journal's file, with no record of their start."""
        self.ids.seed(seed)
        self.apart = apart
        self.like_prose = seed % 3 == 0
        first = self.new_copy().begin("Ann", "\n\n".join(self.paragraph() for _ in range(4)), game)
        for name in ("Wren", "Eel"):
            sheets.add_person(first.campaign, Spot(1), name, given=list(SHEETS[game].items()))
        chapters.add(first.campaign, "Two")
        first.write("\n\n".join(self.paragraph() for _ in range(3)))
        for writer in WRITERS[1:devices]:
            if not apart:
                self.new_copy().join(first, writer)
            elif (twin := self.twin_of(first)) and writer:
                set_writer(twin.campaign, writer)

    def teardown(self):
        try:
            if self.copies:
                self.all_agree_and_no_word_is_lost_or_doubled()
        finally:
            self.seeded.stop()
            for copy in self.copies:
                copy.journal.store.close()
            self.folder.cleanup()

    def all_agree_and_no_word_is_lost_or_doubled(self):
        for copy in self.copies:
            copy.take(*self.files)
        meet(*self.copies)
        first = self.copies[0]
        found = words_in(first.campaign)
        assert not self.written.difference(found, *self.removed.values())
        twice = {word for word, times in found.items() if times > 1} - self.may_be_twice
        assert not twice or self.apart  # there, a guess that might lose words doubles them instead
        expected = {*map(str, first.conflicts()), *continuity.report(first.campaign)}
        assert {finding.text for finding in checking.check(first.journal)} == expected
        assert story(self.new_copy().join(first, "Dee").campaign) == story(first.campaign)

    def new_copy(self):
        self.copies.append(Copy(self.new_path()))
        return self.copies[-1]

    def twin_of(self, copy):
        (path := self.new_path()).write_bytes(backups.make(copy.journal.store.path).read_bytes())
        self.copies.append(Copy(path))
        return self.copies[-1]

    def new_path(self):
        return Path(self.folder.name) / f"{next(self.numbers)}.db"

    def word(self):
        self.written.add(word := f"w{next(self.numbers)}")
        return word

    def paragraph(self):
        if self.like_prose:  # of any length, and with phrases that others have too
            sentences = range(self.ids.randint(1, 3))
            return " ".join(f"{self.word()} {self.ids.choice(COMMON)} {self.word()}." for _ in sentences)
        return f"{self.word()} {self.word()} {self.word()}. {self.word()} {self.word()} {self.word()}."

    def at(self, who, where):
        campaign = pick(self.copies, who).campaign
        return campaign, campaign.chapter(pick([chapter for chapter, _ in campaign.tree.walk()], where))

    def page(self, who, where):
        """Or a chapter, if there is none."""
        campaign, chapter = self.at(who, where)
        shown = pages.every_page(campaign)
        return Draft(campaign, (pages.row_for(campaign, pick(shown, where).key) if shown else chapter).id)

    def spot(self, campaign, chapter, at):
        draft = Draft(campaign, chapter.id)
        lines = [
            (n, line.start()) for n, b in enumerate(draft.blocks()) for line in re.finditer(".+", str(b))
        ]
        return draft.spot(*pick([*lines, (len(draft.blocks()), 0)], at))

    def deliberately(self, campaign, deed):
        """Whatever a deed puts out of sight, the writer meant to, until they bring it back."""
        before, removed, done = words_in(campaign), self.removed[campaign.store.path], None
        with suppress(Refusal):
            done = deed()
        after = words_in(campaign)
        if isinstance(done, undoing.Undone) and not TAKES_WORDS.match(done.message):
            assert after.keys() >= before.keys()
        removed.update(before - after)
        if not self.apart:  # there, another copy may be merging in the removal at this moment
            removed -= after.keys() - before.keys()

    # Writing

    @rule(who=picks, where=picks, at=picks, to=picks, how=st.integers(0, 6))
    def type(self, who, where, at, to, how):
        campaign, chapter = self.at(who, where)
        self.type_in(Draft(campaign, chapter.id), at, to, how)

    @rule(who=picks, where=picks, at=picks, to=picks, how=st.integers(0, 6))
    def type_on_a_page(self, who, where, at, to, how):
        self.type_in(self.page(who, where), at, to, how)

    @rule(who=picks, where=picks, at=picks, to=picks, how=st.integers(0, 6))
    def type_in_a_window_left_open(self, who, where, at, to, how):
        """As when a sync has come between two saves."""
        copy = pick(self.copies, who)
        if copy in self.windows:
            self.type_in(self.windows[copy], at, to, how)
        campaign, chapter = self.at(who, where)
        self.windows[copy] = Draft(campaign, chapter.id) if to % 3 else self.page(who, where)

    @rule(who=picks, whom=picks, where=picks, at=picks, to=picks, how=st.integers(0, 6))
    def type_at_one_place(self, who, whom, where, at, to, how):
        """Conflicts are too rare by chance for anything much to happen to one."""
        self.hand_over(who, whom, by_archive=False)
        self.hand_over(whom, who, by_archive=False)
        self.type(who, where, at, to, 3)
        self.type(whom, where, at, to, how if how < 3 else 3)
        self.hand_over(who, whom, by_archive=False)

    @rule(who=picks, where=picks, at=picks, to=picks, how=st.integers(0, 6))
    def type_in_a_field(self, who, where, at, to, how):
        campaign, chapter = self.at(who, where)
        secret = where % 2 and campaign.live_cast
        row, field = (pick(list(campaign.live_cast), where // 2), "secrets") if secret else (chapter, "notes")
        text = getattr(row, field)
        type_into(campaign, row, field, text, "".join(self.edited(campaign, [text], at, to, how)))

    @rule(who=picks, where=picks, at=picks, to=picks, sent_between=st.booleans())
    def cut_and_paste(self, who, where, at, to, sent_between):
        campaign, chapter = self.at(who, where)
        items = items_of((draft := Draft(campaign, chapter.id)).blocks())
        if not items or isinstance(cut := items.pop(at % len(items)), int):
            return
        draft.save(blocks_of(items))
        if sent_between:
            self.send(who)
        draft = Draft(campaign, self.at(who, to)[1].id) if at % 4 else self.page(who, to)
        items = items_of(draft.blocks())
        items.insert(at % (len(items) + 1), cut)
        draft.save(blocks_of(items))
        if sent_between:  # it was deleted, so another who does the same can't be known to have moved it
            self.may_be_twice.update(WORD.findall(cut))

    @rule(who=picks, where=picks, at=picks)
    def write_in_an_exported_file(self, who, where, at):
        """One that was exported the last time."""
        copy, (campaign, chapter) = pick(self.copies, who), self.at(who, where)
        if file := self.exported.pop(copy, None):
            text, before = file.read_text(encoding="utf-8"), words_in(campaign)
            for word in pick([[word] for word in WORD.finditer(text)] or [[]], at):
                new = f"\n\n{self.paragraph()}" if text.startswith(".\n\n", word.end()) else ""
                new = f"{text[: word.end()]}.{new}" if new else f"{text[: word.end()]} {self.word()}"
                rest = text[word.end() + text.startswith(".\n\n", word.end()) :]
                file.write_text(new + rest, encoding="utf-8")
                import_files(copy.journal, "Bell", [file])
                assert words_in(campaign).keys() >= before.keys() | set(WORD.findall(new)) - set(
                    WORD.findall(text)
                )
                self.may_be_twice.update(words_in(campaign) - before)
        else:
            file = self.exported[copy] = self.new_path().with_suffix(".md")
            export(
                campaign,
                ExportOptions(out=str(file), editable=True, scope="chapter", chapter=str(chapter.id)),
            )

    def type_in(self, draft, at, to, how):
        draft.save(self.edited(draft.campaign, draft.blocks(), at, to, how))

    def edited(self, campaign, blocks, at, to, how):
        items = items_of(blocks)
        here = at % max(1, len(items))
        if how == 0 or not items:
            items.insert(at % (len(items) + 1), self.paragraph())
        elif how == 1:
            del items[here]
        elif how == 2:
            items.insert(to % len(items), items.pop(here))
        elif isinstance(text := items[here], str) and WORD.search(text):  # not a scene break
            word = pick(list(WORD.finditer(text)), to)
            start, end = (len(text), len(text)) if how == 6 else word.span()
            new = {3: "{}", 4: f"{word[0]} {{}}", 5: f"{word[0]}. {{}}", 6: " {}."}[how].format(self.word())
            items[here] = text[:start] + new + text[end:]
        before, after = (Counter(WORD.findall(str(each))) for each in (blocks, items))
        self.removed[campaign.store.path].update(before - after)
        return blocks_of(items)

    @rule(who=picks, where=picks, at=picks, joins=st.booleans())
    def part_or_join_paragraphs(self, who, where, at, joins):
        campaign, chapter = self.at(who, where)
        blocks = (draft := Draft(campaign, chapter.id)).blocks()
        seam = re.compile(r"(?m)^(w.*)\n\n(w.*)$" if joins else r"(?m)^(w.*?\.) (w.*)$")
        plain = [(n, block) for n, block in enumerate(blocks) if isinstance(block, str) and "%%" not in block]
        if seams := [(n, found) for n, block in plain for found in seam.finditer(block)]:
            n, found = pick(seams, at)
            blocks[n] = blocks[n][: found.end(1)] + (" " if joins else "\n\n") + blocks[n][found.start(2) :]
            draft.save(blocks)

    @rule(who=picks, where=picks, at=picks, seed=picks)
    def play(self, who, where, at, seed):
        campaign, chapter = self.at(who, where)
        if sheets.player_characters(campaign):
            histories.play_something(campaign, self.spot(campaign, chapter, at), Random(seed))

    @rule(who=picks, where=picks, at=picks, to=picks, how=st.integers(0, 2))
    def change_a_card(self, who, where, at, to, how):
        (campaign, chapter), (_, other) = self.at(who, where), self.at(who, to)
        if not (cards := histories.cards(campaign, chapter.id)):
            return
        card, before = pick(cards, at), words_in(campaign)
        with suppress(Refusal):
            if how == 0:
                rewriting.commit(campaign, rewriting.deleting(campaign, card))
            elif how == 1:
                rewriting.commit(campaign, rewriting.moving(campaign, card, self.spot(campaign, other, at)))
            else:
                rewriting.accept(campaign, card, accepted=bool(to % 2))
        assert words_in(campaign) == before

    @rule(who=picks, where=picks, at=picks, how=st.integers(0, 3))
    def plan(self, who, where, at, how):
        (campaign, chapter), (_, other) = self.at(who, where), self.at(who, at)
        with suppress(Refusal):
            if how == 0:
                parts.begin(campaign, chapter, f"Part {next(self.numbers)}")
            elif how == 1:
                parts.shift(campaign, chapter, later=bool(at % 2))
            elif how == 2:
                reshaping.set_flashback(campaign, chapter, None if chapter.as_of else other.id)
            else:
                pages.write(campaign, pages.add(campaign, f"Page {next(self.numbers)}").key, self.paragraph())

    @rule(who=picks, where=picks, at=picks)
    def restore_a_revision(self, who, where, at):
        campaign, chapter = self.at(who, where)
        if kept := revisions_of(campaign, chapter.id):
            comparison = Comparison(campaign, chapter.id, pick(kept, at).id)
            self.deliberately(campaign, lambda: comparison.restore(comparison.differences))
            back = str([each.then for each in comparison.differences])
            self.may_be_twice.update(WORD.findall(back))  # they may have gone to another chapter since

    @rule(who=picks, where=picks, at=picks, how=st.integers(0, 6))
    def reshape(self, who, where, at, how):
        (campaign, chapter), (_, other) = self.at(who, where), self.at(who, at)
        title, before = f"Chapter {next(self.numbers)}", words_in(campaign)
        with suppress(Refusal):
            if how < 2:
                reshaping.split(campaign, self.spot(campaign, chapter, at), title)
            elif how == 2:
                tail = reshaping.merge(campaign, chapter)
                self.may_be_twice.update(WORD.findall(tail.notes))  # if another's work brings it back
            elif how == 3:
                reshaping.move(campaign, chapter, other.id)
            elif how == 4:
                reshaping.make_main(campaign, chapter)
            else:
                chapters.add(campaign, title, after=chapter.id, branch=how == 6)
        assert words_in(campaign).keys() == before.keys()

    @rule(who=picks, where=picks, at=picks)
    def branch_at_a_card(self, who, where, at):
        campaign, chapter = self.at(who, where)
        if not (cards := histories.cards(campaign, chapter.id)):
            return
        line = campaign.tree.line()
        rewriting.branch_at(campaign, pick(cards, at), f"Chapter {next(self.numbers)}")
        assert campaign.tree.line() == line

    @rule(who=picks, where=picks, to=picks, at=picks)
    def move_a_scene(self, who, where, to, at):
        (campaign, chapter), (_, other) = self.at(who, where), self.at(who, to)
        before, scenes = words_in(campaign), scenes_of(campaign, chapter.id)
        with suppress(Refusal):
            for scene in scenes and [pick(scenes, at)]:
                scene_moves.move(campaign, scene, scene_moves.Berth(other.id, at % 2))
        assert words_in(campaign).keys() == before.keys()

    @rule(who=picks, where=picks, how=st.integers(0, 4))
    def describe(self, who, where, how):
        campaign, chapter = self.at(who, where)
        person = pick(list(campaign.cast.values()), where)
        if how == 0:
            chapters.describe(campaign, chapter, title=f"Chapter {next(self.numbers)}")
        elif how == 1 and not person.shelf:
            pages.write(campaign, person.uid, self.paragraph())
        elif how == 2:
            people.describe(
                campaign, person.uid, facts=person.facts | {f"Fact {where % 2}": str(next(self.numbers))}
            )
        elif how == 3:
            campaign.set_setting("goals", {"daily": next(self.numbers)})
        elif campaign.row.rules == "freeform":
            sheets.adjust(campaign, Spot(chapter.id), person.uid, None, [("hp", str(next(self.numbers)))])

    @rule(who=picks, where=picks, how=st.integers(0, 8))
    def take_away_or_bring_back(self, who, where, how):
        (campaign, chapter), journal = self.at(who, where), pick(self.copies, who).journal
        deleted = [item for item in trash.contents(journal, campaign) if item.kind != "passage"]
        found = conflicts.find(campaign)
        loose = [page for page in pages.every_page(campaign) if page.person is None]
        deeds = [
            lambda: chapters.trash(campaign, chapter),
            lambda: people.trash(campaign, pick(list(campaign.cast), where)),
            lambda: undoing.undo(campaign),
            lambda: undoing.undo(campaign),
            lambda: undoing.redo(campaign),
            lambda: deleted and trash.restore(journal, pick(deleted, where)),
            lambda: found and conflicts.take(campaign, pick(found, where), where % 2),
            lambda: deleted and self.purge(pick(deleted, where)),
            lambda: loose and pages.trash(campaign, pick(loose, where)),
        ]
        self.deliberately(campaign, deeds[how])

    def purge(self, item):
        """These words stay deleted, even if another copy restores them meanwhile."""
        self.removed["for good"].update(WORD.findall(f"{trash.preview(item)} {item.row}"))
        trash.purge(item)

    # Delivering

    @rule(who=picks)
    def send(self, who):
        copy = pick(self.copies, who)
        self.files += filter(None, [copy.changes(self.sent.get(copy))])
        self.sent[copy] = Replica(copy.campaign).version

    @precondition(lambda self: self.files)
    @rule(who=picks, which=st.lists(picks, max_size=6), spoiled=st.none() | picks)
    def deliver_badly(self, who, which, spoiled):
        """Late, repeated, out of order, cut short or with a bit flipped."""
        files = [pick(self.files[::-1], number) for number in which]
        if spoiled is not None:
            data = bytearray(pick(self.files, spoiled))
            data[at := len(data) * spoiled // 100] ^= 4
            files.insert(0, bytes(data[: at + 1] if spoiled % 2 and at + 1 < len(data) else data))
        taken = pick(self.copies, who).take(*files)
        assert taken.refused == ([] if spoiled is None else [0])

    @rule(who=picks, whom=picks, by_archive=st.booleans())
    def hand_over(self, who, whom, by_archive):
        giver, taker = pick(self.copies, who), pick(self.copies, whom)
        if by_archive:
            self.archives.append(export_archive(giver.campaign))
            import_archive(taker.journal, "Bell", pick(self.archives[::-1], who * whom % 3))
        else:
            taker.take(giver.changes())

    @rule()
    def all_meet(self):
        meet(*self.copies)

    @precondition(lambda self: self.apart)
    @rule(who=picks)
    def lose_the_replica(self, who):
        with (campaign := (copy := pick(self.copies, who)).campaign).edit():
            keeping.discard(campaign)
        self.sent.pop(copy, None)
        copy.take(*self.files, *(other.changes() for other in self.copies if other is not copy))

    @rule(who=picks, how=st.integers(0, 2))
    def copy_or_restore_a_journal(self, who, how):
        copy = pick(self.copies, who)
        path = copy.journal.store.path
        self.send(who)  # what was never sent is rightly gone after a restore
        if own := [backup for owner, backup in self.backups if owner is copy and how == 0]:
            restoring.restore(path, own[0])
            self.sent.pop(copy)
            self.windows.pop(copy, None)
            self.exported.pop(copy, None)
        elif how == 1 and len(self.copies) < 5:
            self.twin_of(copy)
        else:
            self.backups.append((copy, backups.make(path)))


TestDevices = Devices.TestCase
TestDevices.settings = settings(
    max_examples=200 if os.environ.get("JOURNAL_TUI_LONG") else 10,
    stateful_step_count=40,
    phases=[Phase.generate],  # a run takes about a second, which is too slow for shrinking
)
