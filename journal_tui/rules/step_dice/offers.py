"""The move picker: every action, with the odds of the dice that it would suggest."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from journal_tui.prose.phrases import percent
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import Offer
from journal_tui.rules.step_dice.clubs import is_club
from journal_tui.rules.step_dice.contest import NO_CONTEST, Contest
from journal_tui.rules.step_dice.growth import improvements, shortfall, wounded
from journal_tui.rules.step_dice.pack import ACTIONS, Rules
from journal_tui.rules.step_dice.picks import THEIR, Picker, chances
from journal_tui.rules.step_dice.sheet import Sheet

_WITHOUT_ACTOR = ("end-adventure", "npc", "club")


def offers(rules: Rules, table: GameState, actor: str | None, other: str | None) -> list[Offer]:
    bookkeeping = [_offer(rules, action, standing="more") for action in _WITHOUT_ACTOR]
    if actor is None or is_club(table, actor):
        rest = [action for action in ACTIONS if action not in _WITHOUT_ACTOR]
        return [*(_offer(rules, action, blocked="It needs a character.") for action in rest), *bookkeeping]
    sheet, contest = Sheet(rules, table, actor), Contest(rules, table)
    if other == actor or is_club(table, other):
        other = None
    foe = other or next(iter(contest.foes(actor)), None)
    extended = _opposed(sheet, "extended", foe, {})
    if contest.running and contest.yielded(actor):
        extended = replace(extended, blocked=f"{sheet.mention} has yielded.")
    return [
        *_next_round(sheet, contest, other),
        _unopposed(sheet),
        _opposed(sheet, "simple", other, {}),
        extended,
        *_in_contest(sheet, contest),
        _heal(Sheet(rules, table, other) if other else sheet),
        _improve(sheet),
        *bookkeeping,
    ]


def _offer(rules: Rules, action: str, **details: Any) -> Offer:
    text = rules.actions[action]
    return replace(Offer(action=action, title=text.title, summary=text.summary), **details)


def _unopposed(sheet: Sheet) -> Offer:
    rules, pool = sheet.rules, Picker(sheet, {}).likely()
    by_number = {step.number: chances(pool, step.number)[0] for step in rules.difficulties}
    ladder = ", ".join(f"DN {number} {percent(chance)}" for number, chance in by_number.items())
    easiest = by_number[min(by_number)]
    return _offer(
        rules,
        "unopposed",
        modifier=pool.formula,
        odds=(("success", easiest), ("failure", 1 - easiest)),
        blocked=sheet.hindrance,
        summary=f"{ladder}, with {pool.traits}",
    )


def _opposed(sheet: Sheet, action: str, other: str | None, settings: Mapping[str, str]) -> Offer:
    rules, mine = sheet.rules, Picker(sheet, settings).likely()
    offer = _offer(rules, action, modifier=mine.formula, blocked=sheet.hindrance)
    if other is None:
        return offer
    foe = Sheet(rules, sheet.table, other)
    theirs = Picker(foe, settings, THEIR).likely(mine)
    win, tie = chances(mine, theirs, action == "simple" and rules.rulings.reroll_ties)
    return replace(
        offer,
        # An offer counts all but its last result as success, so a tie goes with the failures.
        odds=(("success", win), ("tie or failure" if tie else "failure", 1 - win)),
        blocked=offer.blocked or foe.hindrance,
        summary=f"{mine.traits} against {foe.mention}'s {theirs.traits}, {theirs.formula}"
        + (f"; tie {percent(tie)}" if tie else ""),
    )


def _next_round(sheet: Sheet, contest: Contest, other: str | None) -> list[Offer]:
    bout = contest.bout(sheet.who)
    if bout is None or other not in (None, bout.foe):
        return []
    offer = _opposed(sheet, "extended", bout.foe, bout.settings)
    settings = {**bout.settings, "again": "true"}
    return [replace(offer, title="Next Round, Same Dice", standing="next", other=bout.foe, settings=settings)]


def _in_contest(sheet: Sheet, contest: Contest) -> list[Offer]:
    rules = sheet.rules
    if not contest.running:
        return [_offer(rules, action, standing="more", blocked=NO_CONTEST) for action in ("yield", "join")]
    outside = f"{sheet.mention} is not in the contest." if contest.side_of(sheet.who) is None else ""
    return [_offer(rules, "yield", blocked=outside), _offer(rules, "join", blocked=sheet.hindrance)]


def _heal(sheet: Sheet) -> Offer:
    rules, table = sheet.rules, sheet.table
    if wounded(sheet):
        return _offer(rules, "heal", standing="may" if sheet.out else "plain")
    anyone = any(wounded(Sheet(rules, table, who)) for who in table.present())
    return _offer(rules, "heal", standing="more", blocked="" if anyone else "No one is hurt.")


def _improve(sheet: Sheet) -> Offer:
    if reason := shortfall(sheet):
        return _offer(sheet.rules, "improve", standing="more", blocked=reason)
    prices = "; ".join(
        f"{step.label}: {step.price}" for step in improvements(sheet).values() if step.price <= sheet.xp
    )
    return _offer(sheet.rules, "improve", standing="may", modifier=f"{sheet.xp} XP", summary=prices)
