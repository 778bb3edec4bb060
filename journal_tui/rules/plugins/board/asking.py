"""Turns a request into a concrete, legal move, asking for whatever it leaves out."""

from journal_tui.errors import Refusal, suggestion
from journal_tui.rules.interface.arguments import slug
from journal_tui.rules.interface.questions import Choose, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.plugins.board.legal import (
    CARD_ACTIONS,
    Bendable,
    Move,
    card_objection,
    objection,
    power_of,
)
from journal_tui.rules.plugins.board.referee import Referee
from journal_tui.rules.plugins.board.wording import card_text
from journal_tui.story.records import mention

NOTHING_TO = {"cast": "spell to cast", "use": "item to use", "equip": "weapon or familiar to equip"}


def read_move(referee: Referee, who: str, action: str) -> Asking[Move]:
    scene, student = referee.scene, referee.student(who)
    move = Move(action, (yield from _card(referee, who, action)) if action in NOTHING_TO else "")
    power = power_of(referee.book, student, move)
    if action == "duel" or (power and power.needs_rival):
        prompt = f"Whom does {mention(who)} {'duel' if action == 'duel' else 'pick'}?"
        move = move._replace(rival=(yield from scene.other_party(prompt, referee.roommates(who))))
    if action == "move" or (power and power.needs_room):
        move = move._replace(room=(yield from _room(referee, who, action)))
    if reason := objection(referee, who, move):
        if not isinstance(reason, Bendable):
            raise Refusal(scene.fill(reason))
        scene.refuse(reason)
    return move


def _card(referee: Referee, who: str, action: str) -> Asking[str]:
    book, hand = referee.book, referee.student(who).hand
    fitting = [card for card in hand if CARD_ACTIONS.get(book.cards[card].kind) == action]
    if given := referee.scene.settings.get("card"):
        named = [card for card in hand if slug(given) == slug(card)]
        named += [card for card in hand if slug(given) == slug(book.cards[card].name)]
        if not named:
            hint = suggestion(given, fitting if referee.shows_hand(who) else ())
            raise Refusal(f"{referee.table.name(who)} has no card “{given}” in hand.{hint}")
        if reason := card_objection(book, action, named[0]):
            raise Refusal(reason)
        return named[0]
    if not fitting:
        raise Refusal(f"{referee.table.name(who)} has no {NOTHING_TO[action]}.")
    options = tuple(
        Option(card, book.cards[card].name, card_text(book, book.cards[card])) for card in fitting
    )
    return (yield from referee.scene.choose(Choose(id="card", prompt="Which card?", options=options)))


def _room(referee: Referee, who: str, action: str) -> Asking[str]:
    book, here = referee.book, referee.student(who).room
    if given := referee.scene.settings.get("room"):
        return book.room_id(given)
    rooms = book.doors(here, referee.closet) if action == "move" else book.open_rooms
    options = tuple(Option(room, book.pack.rooms[room].name) for room in rooms if room != here)
    return (yield from referee.scene.choose(Choose(id="room", prompt="Where to?", options=options)))
