"""Setting up a school year: the players, the decks, the characters and who goes first."""

from zlib import crc32

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import counted, listed
from journal_tui.rules.interface.arguments import read_number
from journal_tui.rules.interface.questions import Choose, Dice, Number, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.interface.wording import names
from journal_tui.rules.plugins.board.effects import clear_student
from journal_tui.rules.plugins.board.months import enter_character, open_month
from journal_tui.rules.plugins.board.pack import (
    CHARACTERS,
    EVENTS,
    EXAMS,
    FEWEST_PLAYERS,
    HALL,
    MOST_PLAYERS,
    SLOTS,
)
from journal_tui.rules.plugins.board.referee import Referee
from journal_tui.rules.plugins.board.rulebook import Rulebook
from journal_tui.rules.plugins.board.wording import billing
from journal_tui.story.records import mention
from journal_tui.story.world import GAME

UNDERWAY = "A school year is already under way."


def most_players(book: Rulebook) -> int:
    return min(MOST_PLAYERS, len(book.pack.characters))


def start(referee: Referee) -> Asking[None]:
    scene, book = referee.scene, referee.book
    if referee.running:
        raise Refusal(UNDERWAY)
    given = scene.settings.get("seed")
    seed = read_number("seed", given) if given else crc32(scene.request.nonce.encode()) % 1_000_000
    with referee.captioned("A new school year"):
        players = yield from _gather_players(referee)
        suggested = book.suggested_months(len(players))
        note = f"{suggested} are suggested for {len(players)} players. Each month is a chapter."
        question = Number(id="months", prompt="How many months?", low=1, default=suggested, notes=(note,))
        months = yield from scene.number(question)
    opening = {"seed": seed, "luck": 0, "players": players, "months": months, "month": 0, "over": False}
    for key, value in (opening | {"professor": HALL, "closet": HALL}).items():
        referee.set(GAME, key, value)
    referee.add(GAME, "year", 1)
    referee.group("arrivals")
    referee.tell(f"A school year of {counted(months, 'month')} began at {book.pack.title}.")
    _deal(referee)
    first = yield from _roll_for_first(referee)
    referee.tell(f"The professor waited in {book.place(HALL)}, and {mention(first)} was first to arrive.")
    scene.say(f"The game's seed is {seed}.", secret=True)
    yield from open_month(referee, first)


def _gather_players(referee: Referee) -> Asking[list[str]]:
    scene, most = referee.scene, most_players(referee.book)
    players = scene.present("pc")
    bots = read_number("bots", scene.settings.get("bots") or "0", 0, most)
    if not bots and len(players) < FEWEST_PLAYERS:
        numbers = range(FEWEST_PLAYERS - len(players), most - len(players) + 1)
        question = Choose(
            id="computers",
            prompt="The game needs two or more players. Add computer players?",
            optional=True,
            default=str(min(4, most) - len(players)),
            options=tuple(Option(str(number), counted(number, "computer player")) for number in numbers),
        )
        bots = int((yield from scene.choose(question)) or 0)
    if not FEWEST_PLAYERS <= len(players) + bots <= most:
        advice = "; add characters, or computer players with bots=N" if len(players) + bots < most else ""
        raise Refusal(
            f"The game takes {FEWEST_PLAYERS} to {most} players, not {len(players) + bots}{advice}."
        )
    names = referee.book.pack.computer_names
    spare = [*names, *(f"{names[0]} {number}" for number in range(2, len(scene.cast) + 2))]
    for name in [name for name in spare if scene.find(name) is None][:bots]:
        players.append(scene.introduce(name, "pc"))
        referee.set(players[-1], "bot", True)
    return players


def _deal(referee: Referee) -> None:
    pack = referee.book.pack
    picks = {
        who: pick for who in referee.players if (pick := referee.world.get(who, "pick")) in pack.characters
    }
    if len(set(picks.values())) < len(picks):
        raise Refusal("Two players have picked the same character; change one with adjust.")
    referee.stack(CHARACTERS, set(pack.characters) - set(picks.values()))
    dealt: set[str] = set()
    for who in referee.players:
        character_id = picks.get(who) or referee.draw(CHARACTERS) or ""
        character = pack.characters[character_id]
        clear_student(referee, who)
        for key in ("a-plus", "exams-sat", "deaths"):
            referee.set(who, key, 0)
        referee.set(who, "first-character", character_id)
        enter_character(referee, who, character_id)
        for item in character.items:
            kind = referee.book.cards[item].kind
            if kind in SLOTS and not referee.world.get(who, kind):
                referee.set(who, kind, item)
            else:
                referee.give(who, item)
        dealt.update(character.items)
        referee.tell(f"In {referee.book.place(character.room)} was {mention(who)}, {billing(character)}.")
        if luggage := [referee.book.cards[item].name for item in character.items]:
            referee.scene.say(f"{mention(who)} brought {listed(luggage)}.")
    decks = {room: set(cards) - dealt for room, cards in pack.decks.items()}
    for deck, cards in (decks | {EXAMS: set(pack.exams), EVENTS: set(pack.events)}).items():
        referee.stack(deck, cards)
        referee.set(GAME, f"discards/{deck}", [])


def _roll_for_first(referee: Referee) -> Asking[str]:
    rolling = referee.players
    while len(rolling) > 1:
        question = Dice(
            id="first",
            prompt=f"Who starts? A die each for {names(rolling)}",
            sides=(6,) * len(rolling),
            seed=referee.next_seed(),
            quick=True,
        )
        rolled = dict(zip(rolling, (yield from referee.scene.dice(question)), strict=True))
        faces = ", ".join(f"{mention(who)} [{face}]" for who, face in rolled.items())
        referee.scene.say(f"To start: {faces}", role="dice")
        rolling = [who for who in rolling if rolled[who] == max(rolled.values())]
    return rolling[0]
