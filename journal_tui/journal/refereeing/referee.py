"""A campaign's game, with its companions and the toolkit of dice, oracles and tracks that every campaign has.

Of two things with one name, the game's wins, then a companion's, then the toolkit's.
"""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from journal_tui.errors import Refusal, suggestion
from journal_tui.journal.audience import Audience
from journal_tui.journal.refereeing.guests import Absent, Companion, Guest, Tools
from journal_tui.rules.catalog import load_system
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.supplies import Supplies
from journal_tui.rules.interface.system import Actions, Pack
from journal_tui.rules.interface.views import LooseEnd, Offer, SheetRow, TieRow
from journal_tui.rules.toolkit.actions import Toolkit
from journal_tui.rules.toolkit.fields import age_rows
from journal_tui.story.records import Record
from journal_tui.story.world import GAME

if TYPE_CHECKING:
    from journal_tui.rules.engine.system import Engine

DATASWORN = "action-roll"
"""The system of a game from a Datasworn file."""
_STANDINGS = ("next", "owed", "may", "plain", "more")


@cache
def shipped_supplies() -> dict[str, Any]:
    """The tables and decks that every campaign has."""
    from journal_tui.storage.packs import read_supplies

    return read_supplies()


def load(pack: Pack) -> "Engine":
    try:
        return load_system(pack)
    except msgspec.ValidationError as mistake:
        raise Refusal(f"The rules “{pack.get('id')}” can't be played: {mistake}.") from None


def load_game(pack: Pack) -> "Engine":
    """A companion that is played alone has freeform's sheets."""
    if pack.get("companion") is True:
        from journal_tui.nested import merged
        from journal_tui.rules.format1.bases import freeform

        pack = merged(freeform({}), dict(pack))
    return load(pack)


def _has_campaign_parts(pack: Pack) -> bool:
    """Without any, a companion brings only tables and decks, and its rules needn't be loaded."""
    parts = (part for section in ("moves", "sheet") for part in pack.get(section, {}).values())
    return pack.get("format") != 1 and any("campaign" in part.get("for", ()) for part in parts)


class Referee:
    def __init__(
        self,
        pack: Pack,
        companions: Sequence[Pack] = (),
        own: Pack | None = None,
        audience: Audience | None = None,
    ) -> None:
        """`own` has the writer's own fields, rolls and decks."""
        if companions and pack.get("system") == DATASWORN:
            from journal_tui.formats.datasworn.expansions import with_expansions

            pack, companions = with_expansions(pack, companions)
        self.packs = [pack, *companions]
        self.game, self.audience = load_game(pack), audience or Audience()
        if own and self.open_game:
            self.open_game.extend(own)
        packs = [*reversed(companions), pack, own or {}]
        guests = [each["id"] for each in companions]
        self.game.rules.supplies = supplies = Supplies(packs, shipped_supplies, guests)
        self.toolkit = Toolkit(supplies, self._numbers)
        self.companions: list[Companion] = []
        for each in companions:
            # What a game with a fixed past keeps for the campaign means nothing outside its turns.
            engine = load(each) if _has_campaign_parts(each) else None
            if engine and engine.editable_past and engine.lends_moves:
                engine.rules.supplies = Supplies([*packs, each], shipped_supplies, guests)
                self.companions.append(Companion(engine))
        self._tools = Tools(
            self.toolkit, lambda action: bool(self._first([self.game, *self.companions], action))
        )
        self._guests: list[Guest] = [*self.companions, self._tools]

    @property
    def open_game(self) -> "Engine | None":
        """The game, if fields and rolls can be added to it."""
        return self.game if self.game.editable_past else None

    def _numbers(self, state: GameState, who: str | None) -> dict[str, Any]:
        """What typed dice can read besides what is stored, such as a field that is worked out."""
        sheet = self.game.character_json(state, who)["sheet"] if who and self.open_game else {}
        return dict(self.game_json(state).get("campaign", {}) | sheet)

    def offers(self, state: GameState, actor: str | None, other: str | None = None) -> list[Offer]:
        """What must come next is first, then what is owed or suggested."""
        offers, tools = self._game_offers(state, actor, other), self._tools.offers(state, actor, other)
        for companion in self.companions:
            titles, source = {offer.title for offer in (*offers, *tools)}, companion.engine.pack["title"]
            offers = offers + [
                replace(offer, title=f"{offer.title} ({source})") if offer.title in titles else offer
                for offer in companion.offers(state, actor, other)
            ]
        return sorted(offers + tools, key=lambda offer: _STANDINGS.index(offer.standing))

    def _game_offers(self, state: GameState, actor: str | None, other: str | None) -> list[Offer]:
        """A player's moves give their hand away, so among rivals they are listed only for that player."""
        offers, turn = self.game.offers(state, actor, other), self.game.whose_turn(state)
        if not self.audience.rivals or turn in (None, self.audience.seat) or actor not in (None, turn):
            return offers
        name, elsewhere = state.name(turn or ""), self.audience.own not in (None, turn)
        reason = f"Waiting for {name}." if elsewhere else f"{name} has yet to take the keyboard."
        actions = sorted({offer.action for offer in offers})
        return [Offer(action=action, title=action.title(), blocked=reason) for action in actions]

    def owner(self, action: str) -> Actions:
        """Of an action's id, as an offer or a card has it."""
        for guest in self._guests:
            if action.startswith(guest.prefix):
                return guest
        if self.game.action_id(action):
            return self.game
        if self.toolkit.action_id(action):
            return self._tools
        return Absent(action.rpartition("/")[0]) if "/" in action else self.game

    def is_fixed(self, record: Record) -> bool:
        """A turn of a game whose past can't be edited. Dice, oracles and clocks can be, even there."""
        return not self.game.editable_past and self.owner(record.request.action) is self.game

    def action_id(self, name: str, state: GameState, actor: str | None) -> str:
        """The action that a typed id or title means."""
        if found := self.named(name) or self.named(slug(name)):
            return found
        offers = self.offers(state, actor)
        for offer in offers:
            if slug(offer.title) == slug(name):
                return offer.action
        known = (self.short_name(offer.action) for offer in offers)
        raise Refusal(f"There is no move called “{name}”.{suggestion(name, known)}")

    def tool_action(self, name: str) -> str:
        """The id of one of the toolkit's actions, whether or not a pack has taken its name."""
        return self._tools.qualified(name)

    def short_name(self, action: str) -> str:
        """What to type for it: qualified only where it is shadowed."""
        for companion in self.companions:
            if action.startswith(companion.prefix) and self.named(companion.bare(action)) == action:
                return companion.bare(action)
        return action

    def typed_settings(self, action: str, words: str) -> dict[str, str]:
        """What the rest of a typed line settles, as in “/draw tarot 3”."""
        if words and self.owner(action) is self.game:
            return self.game.typed_settings(action, words)
        is_tool = words and self.owner(action) is self._tools
        return self.toolkit.typed_settings(self._tools.bare(action), words) if is_tool else {}

    def named(self, name: str) -> str | None:
        if named := [guest for guest in self._guests if name.startswith(guest.prefix)]:
            return self._first(named, name)
        own = name.removeprefix(f"{self.game.pack['id']}/")
        return self._first([self.game, *self._guests], name) or self.game.action_id(own)

    @staticmethod
    def _first(owners: Sequence[Actions], name: str) -> str | None:
        return next(filter(None, (owner.action_id(name) for owner in owners)), None)

    def sheet(self, state: GameState, who: str, openly: bool = False) -> list[SheetRow]:
        """A player character's ends with the campaign's, which `GAME` gives alone.

        With `openly` it has its secrets whoever is watching, so it is not for the screen.
        """
        rows = self.game.sheet(state, who)
        for companion in self.companions if who == GAME or state.is_pc(who) else ():
            rows = rows + companion.sheet(state, GAME)
        rows = age_rows(state, who) + rows + self.toolkit.sheet(state, who)
        return rows if openly else self.audience.rows(rows, who)

    def status(self, state: GameState) -> str:
        lines = [self.game.status(state), *(each.engine.status(state) for each in self.companions)]
        return " · ".join(filter(None, lines))

    def ties(self, state: GameState, who: str, openly: bool = False, most: int | None = None) -> list[TieRow]:
        """With `most`, only those to the first so many people."""
        rows = self.game.ties(state, who, most) + self.toolkit.ties(state, who)
        rows = [row for row in rows if state.is_live(row.other)]
        rows = rows if openly else self.audience.rows(rows, who)
        people = set(islice(dict.fromkeys(row.other for row in rows), most))
        return [row for row in rows if row.other in people]

    def loose_ends(self, state: GameState) -> list[LooseEnd]:
        return [end for each in (self.game, *self.companions, self.toolkit) for end in each.loose_ends(state)]

    def game_json(self, state: GameState) -> dict[str, Any]:
        found = self.toolkit.game_json(state) | self.game.game_json(state)
        for companion in self.companions:
            for key, value in companion.fields(state).items():
                fields = found.setdefault("campaign", {})
                fields[companion.qualified(key) if key in fields else key] = value
        return found
