"""What a rewrite would do, worked out in memory: the sheets that change and the records that break."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.folding import Placed
from journal_tui.journal.history.continuity import Problem, check
from journal_tui.journal.history.rewriting import Proposal
from journal_tui.journal.play.sheets import player_characters
from journal_tui.rules.interface.state import GameState
from journal_tui.story.world import GAME, World

MOST_BROKEN = 100
"""Past this many, no one reads on, and each costs a replay."""
NOTHING = "none"


class SheetChange(NamedTuple):
    who: str
    label: str
    before: str
    after: str


class Consequences:
    """Filled in as `work` is stepped through."""

    def __init__(self, campaign: Campaign, rewrite: Proposal) -> None:
        self.campaign, self.rewrite = campaign, rewrite
        self.cast = campaign.cast | {person.uid: person for person in rewrite.newcomers}
        self.sheets: list[SheetChange] = []
        """As of the end of `last_chapter`."""
        self.broken: list[Problem] = []
        self.mended = 0
        """How many problems would go away."""
        tree, chapter = campaign.tree, rewrite.chapter
        flowing = [each for each in tree.line(chapter) if tree.links[each].as_of is None]
        self.last_chapter = flowing[-1] if chapter in flowing else chapter

    def work(self) -> Iterator[None]:
        folding, rewritten = self.campaign.folding, self.rewrite.records
        for chapter in rewritten:
            yield from folding.catch_up(chapter)
        known: set[int] = set()
        found: dict[int, Problem] = {}
        # A fork follows its card, so the two sweeps may reach the chapters in different orders.
        settled: set[int] = set()
        olds, passed = folding.sweep(rewritten, ends=settled), dict[int, World | None]()
        to_come = set(rewritten)
        for chapter, new in folding.sweep(rewritten, instead=rewritten, ends=settled):
            judging, read = len(found.keys() - known) < MOST_BROKEN, cache(folding.read_records)
            while chapter not in passed and (step := next(olds, None)):
                earlier, old = step
                if earlier == chapter and not to_come and old.entities == new.entities:
                    settled.add(chapter)  # from here on, nothing can differ
                    break
                for problem in self._fold(earlier, read(earlier), old, judging):
                    known.update([problem.entry] if problem else ())
                    yield
                passed[earlier] = old.fork() if earlier == self.last_chapter else None
            if chapter in settled:
                continue
            to_come.discard(chapter)
            records = rewritten[chapter] if chapter in rewritten else read(chapter)
            for problem in self._fold(chapter, records, new, judging):
                found.update({problem.entry: problem} if problem else {})
                yield
            if (before := passed.get(chapter)) is not None:
                self.sheets = list(self._compare(before, new))
        self.broken = [problem for entry, problem in found.items() if entry not in known]
        self.mended = len(known - found.keys())

    def _fold(
        self, chapter: int, records: list[Placed], world: World, judging: bool
    ) -> Iterator[Problem | None]:
        if judging:
            yield from check(self.campaign, chapter, records, world)
            return
        for placed in records:
            world.apply(placed.record)
        yield None

    def _compare(self, old: World, new: World) -> Iterator[SheetChange]:
        changed = [who for who in self.cast if old.fields(who) != new.fields(who)]
        if old.fields(GAME) != new.fields(GAME):
            changed += [who for who in player_characters(self.campaign) if who not in changed]
        for who in self.cast:
            if (who in old) != (who in new):
                yield SheetChange(who, "In the story", *(("no", "yes") if who in new else ("yes", "no")))
        for who in changed:
            before, after = self._figures(old, who), self._figures(new, who)
            for label in before | after:
                was, now = before.get(label, []), after.get(label, [])
                if was != now:
                    gone, come = [each for each in was if each not in now], [e for e in now if e not in was]
                    yield SheetChange(who, label, ", ".join(gone) or NOTHING, ", ".join(come) or NOTHING)

    def _figures(self, world: World, who: str) -> dict[str, list[str]]:
        """A sheet and its ties by label. The rows of a list go under their heading."""
        state, referee = GameState(world, self.cast, self.campaign.settings), self.campaign.referee
        figures: dict[str, list[str]] = {}
        heading, above = "Sheet", ""
        for row in referee.sheet(state, who):
            if above and row.label.startswith(" "):  # it belongs to the row above, as HP to its ability
                figures[above].append(row.text.strip().replace(": ", " ", 1))
            elif row.label and (row.value or row.meter):
                figures.setdefault(above := row.label, []).append(row.text.removeprefix(f"{row.label}: "))
            elif row.label and not row.key:
                heading, above = row.label, ""
            else:
                figures.setdefault(heading if not row.label else "Sheet", []).append(row.text)
        for tie in referee.ties(state, who):
            figures.setdefault(f"Tie to {state.name(tie.other)}", []).append(tie.text)
        return figures
