"""Drawing a contest: everyone's hit points and wounds, side by side."""

from rich.cells import cell_len, set_cell_size

from journal_tui.rules.engine.display import tone_of
from journal_tui.rules.engine.sheets import Sheet, Slot
from journal_tui.rules.engine.wording import value_words
from journal_tui.rules.interface.views import Span, Tone, View
from journal_tui.rules.plugins.contests.contest import SIDES, Contest

_LONGEST_BAR = 12
_FIGURES = len(" 12/12  ")
_CONDITION = len("Messed Up -3")


def _hit_points(me: Sheet) -> list[Slot]:
    return [ability.part("hp") for ability in me.part("abilities")]


def status(contest: Contest) -> str:
    if not contest.running:
        return ""
    sides = (", ".join(_standing(contest.sheet(who)) for who in contest.standing(side)) for side in SIDES)
    waiting = ", ".join(map(contest.state.name, contest.waiting()))
    return f"Round {contest.rounds}{waiting and f' ({waiting} to act)'}: {' vs '.join(sides)}"


def _standing(me: Sheet) -> str:
    points, penalty = "/".join(str(hp.value) for hp in _hit_points(me)), me.part("penalty")
    return f"{me.state.name(me.id)} {points}" + (
        f" {value_words(penalty)}" if penalty and penalty.value else ""
    )


def view(contest: Contest, width: int, height: int) -> View | None:
    def line(text: str, tone: Tone) -> list[Span]:
        return [(set_cell_size(state.fill(text), width).rstrip(), tone)]

    state = contest.state
    sides = [[me for me in map(contest.sheet, contest.members(side)) if _hit_points(me)] for side in SIDES]
    if not all(sides):
        return None
    abilities, everyone = sides[0][0].part("abilities"), [me for side in sides for me in side]
    room = width - _CONDITION - len(abilities) * _FIGURES - 1
    name_width = max(4, min(max(cell_len(state.name(me.id)) for me in everyone) + 1, room // 2))
    bar = max(1, min(_LONGEST_BAR, (room - name_width) // len(abilities)))
    heading = "".join(set_cell_size(ability.name, bar + _FIGURES) for ability in abilities)
    rows: list[list[Span]] = [[(" " * (name_width + 1) + heading + "Wounds", "quiet")]]
    roomy = 2 * len(everyone) + 4 <= height
    for side in sides:
        if side is sides[1]:
            rows.append([(" against ".center(name_width + 1 + len(heading) + _CONDITION, "─"), "quiet")])
        for me in side:
            rows.append(_row(contest, me, name_width, bar))
            if roomy and (bout := contest.bout(me.id)):
                traits = " + ".join(filter(None, (bout.settings["ability"], bout.settings["quality"])))
                rows.append(line(f"  {traits}, facing {state.name(bout.foe)}", "quiet"))
    if contest.running:
        if waiting := ", ".join(map(state.name, contest.waiting())):
            rows.append(line(f"Yet to act: {waiting}", "accent"))
        return View(f"Contest · round {contest.rounds}", rows)
    if contest.ending:
        rows += [[], line(f"Over: {contest.ending}", "accent")]
    return View(f"Last contest · ended in round {contest.rounds}", rows)


def _row(contest: Contest, me: Sheet, name_width: int, bar: int) -> list[Span]:
    yielded, name = contest.yielded(me.id), set_cell_size(contest.state.name(me.id), name_width)
    row: list[Span] = [(f"{name} ", "quiet" if yielded or contest.is_out(me.id) else "plain")]
    for hp in _hit_points(me):
        left, most = hp.value, hp.part("max")
        # Any wound shows, and so does the last hit point.
        filled = bar if left == most else max(min(left, 1), left * bar // most)
        row += [("█" * filled, tone_of(hp)), ("░" * (bar - filled), "quiet")]
        row.append((f" {left}/{most}".ljust(_FIGURES), "plain"))
    condition = value_words(me.part("penalty")), tone_of(me.part("worst-ability").part("hp"))
    return [*row, ("yielded", "quiet") if yielded else condition]
