"""The move picker's list: each move with its best stat and odds, and what the last move leads to."""

from msgspec.structs import replace

from journal_tui.rules.action_roll import odds
from journal_tui.rules.action_roll.approaches import Aid, aids, aids_for, stats_for
from journal_tui.rules.action_roll.book import Book, Move
from journal_tui.rules.action_roll.hero import Hero
from journal_tui.rules.action_roll.tracks import Track, within_reach
from journal_tui.rules.action_roll.turn import OFFERED, TABLE
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.views import Offer

ASSET = "asset:"
"""Before an asset's key: the action that shows its card."""

EXTRA_MOVES = {
    move.key: move
    for move in (
        Move(key="action-roll", name="Action roll", roll="action", trigger="Roll any stat or meter."),
        Move(key="progress-roll", name="Progress roll", roll="progress", trigger="Roll against any track."),
        Move(key="start-progress", name="Start a progress track", trigger="For a foe, a journey or a task."),
        Move(key="mark-progress", name="Mark progress", trigger="On any vow or track, by its rank."),
        Move(key="end-progress", name="End a progress track", trigger="Take it off the sheet with no roll."),
        Move(key="gain-asset", name="Gain or upgrade an asset", trigger="Without spending experience."),
    )
}
_QUIET_GROUPS = ("session", "scene-challenge", "")


def every_offer(book: Book, moves: dict[str, Move], table: GameState, actor: str | None) -> list[Offer]:
    hero = Hero(book, table.world.fields(actor or ""))
    leads = {item["id"]: item["amount"] for item in table.world.items(actor or "", OFFERED)}
    tracks, helping = within_reach(table, actor) if actor else [], aids(hero)
    found = []
    for action, move in moves.items():
        if hero.knows(move):
            offer = _offer(hero, action, move, tracks, helping)
            found.append(offer if actor else replace(offer, modifier="", odds=()))
    first = {offer.action: offer for offer in found if offer.action in leads}
    return [
        *(_suggested(first.get(lead) or lead_offer(book, lead), amount) for lead, amount in leads.items()),
        *(offer for offer in found if offer.action not in leads),
        *(replace(lead_offer(book, ASSET + key), standing="more") for key in hero.assets),
    ]


def lead_offer(book: Book, lead: str) -> Offer:
    """For a move, a table, an asset or one of the toolkit's actions."""
    if lead.startswith(TABLE):
        key = lead.removeprefix(TABLE)
        return Offer(action="table", title=f"Roll on {book.table_title(key)}", settings={"table": key})
    if lead.startswith(ASSET):
        asset = book.asset(lead.removeprefix(ASSET))
        return Offer(action=lead, title=f"{asset.name} (asset)", summary="Call on its abilities.")
    move = book.moves.get(lead)
    return Offer(
        action=lead, title=move.name if move else lead.capitalize(), summary=move.trigger if move else ""
    )


def _suggested(offer: Offer, amount: int) -> Offer:
    title = f"{offer.title} (-{amount})" if amount else offer.title
    return replace(offer, standing="may", title=title)


def _offer(hero: Hero, action: str, move: Move, tracks: list[Track], helping: list[Aid]) -> Offer:
    title = (
        move.name
        if action == move.key or "(" in move.name
        else f"{move.name} ({move.group.replace('-', ' ')})"
    )
    quiet = move.group in _QUIET_GROUPS and not move.asset and not any(t.kind == move.track for t in tracks)
    offer = Offer(action=action, title=title, standing="more" if quiet else "plain", summary=move.trigger)
    stats = [stat for stat in stats_for(hero, move, aids_for(move, helping)) if stat.field]
    if move.roll == "action" and stats:
        best = max(stats, key=lambda stat: stat.value)
        modifier = best.value + hero.number("forward")
        source = f"At best {best.label}" if len(stats) > 1 else best.label.capitalize()
        chances = odds.action_odds(modifier, hero.number("momentum"))
        return replace(offer, modifier=f"{modifier:+}", odds=chances, summary=f"{source}. {move.trigger}")
    if move.roll == "progress" and (known := [track for track in tracks if move.track in ("", track.kind)]):
        track = max(known, key=lambda track: track.score)
        chances = odds.progress_odds(track.score, hero.in_bad_spot(move))
        return replace(
            offer, modifier=str(track.score), odds=chances, summary=f"{track.name}. {move.trigger}"
        )
    if move.roll == "legacy" and len(keys := [s.key for way in move.approaches for s in way.sources]) == 1:
        score = hero.legacy_score(keys[0])
        return replace(offer, modifier=str(score), odds=odds.progress_odds(score))
    return offer
