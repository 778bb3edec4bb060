"""Drawing a contest: everyone's hit points and wounds, side by side."""

from journal_tui.rules.interface.cells import cells, padded
from journal_tui.rules.interface.views import Span, Tone, View
from journal_tui.rules.step_dice.contest import SIDES, Contest
from journal_tui.rules.step_dice.sheet import Sheet

_LONGEST_BAR = 12
_FIGURES = len(" 12/12  ")
_CONDITION = len("Messed Up -3")


def wound_tone(left: int, most: int) -> Tone:
    return "good" if left == most else "accent" if left * 3 > most else "bad"


def status(contest: Contest) -> str:
    if not contest.running:
        return ""
    sides = (", ".join(_standing(contest, who) for who in contest.standing(side)) for side in SIDES)
    return f"Round {contest.rounds}: {' vs '.join(sides)}"


def _standing(contest: Contest, who: str) -> str:
    sheet = Sheet(contest.rules, contest.table, who)
    points = "/".join(str(sheet.left(ability)) for ability in contest.rules.ability_ids)
    return f"{sheet.name} {points}" + (f" {sheet.condition}" if sheet.penalty else "")


def view(contest: Contest, width: int, height: int) -> View | None:
    rules, table = contest.rules, contest.table
    sides = [[Sheet(rules, table, who) for who in contest.members(side)] for side in SIDES]
    if not all(sides):
        return None
    count, everyone = len(rules.abilities), [sheet for side in sides for sheet in side]
    room = width - _CONDITION - count * _FIGURES - 1
    name_width = max(4, min(max(len(cells(sheet.name)) for sheet in everyone) + 1, room // 2))
    bar = max(1, min(_LONGEST_BAR, (room - name_width) // count))
    heading = "".join(padded(ability.capitalize(), bar + _FIGURES) for ability in rules.ability_ids)
    rows: list[list[Span]] = [[(" " * (name_width + 1) + heading + "Wounds", "quiet")]]
    roomy = 2 * len(everyone) + 4 <= height
    for side in sides:
        if side is sides[1]:
            rows.append([(" against ".center(name_width + 1 + len(heading) + _CONDITION, "─"), "quiet")])
        for sheet in side:
            rows.append(_row(contest, sheet, name_width, bar))
            if roomy and (bout := contest.bout(sheet.who)):
                traits = " + ".join(filter(None, (bout.settings["ability"], bout.settings["quality"])))
                rows.append([(padded(f"  {traits}, facing {table.name(bout.foe)}", width).rstrip(), "quiet")])
    if contest.running:
        return View(f"Contest · round {contest.rounds}", rows)
    if contest.ending:
        rows += [[], [(padded(f"Over: {table.fill(contest.ending)}", width).rstrip(), "accent")]]
    return View(f"Last contest · ended in round {contest.rounds}", rows)


def _row(contest: Contest, sheet: Sheet, name_width: int, bar: int) -> list[Span]:
    yielded = contest.yielded(sheet.who)
    row: list[Span] = [(padded(sheet.name, name_width) + " ", "quiet" if yielded or sheet.out else "plain")]
    for ability in contest.rules.ability_ids:
        left, most = sheet.left(ability), sheet.most(ability)
        # Any wound shows, and so does the last hit point.
        filled = bar if left == most else max(min(left, 1), left * bar // most)
        row += [("█" * filled, wound_tone(left, most)), ("░" * (bar - filled), "quiet")]
        row.append((f" {left}/{most}".ljust(_FIGURES), "plain"))
    tone = wound_tone(sheet.left(sheet.worst), sheet.most(sheet.worst))
    row.append(("yielded", "quiet") if yielded else (sheet.condition, tone))
    return row
