"""Setting up a school year: the players, the decks, the characters and who goes first."""

from zlib import crc32

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import counted, listed
from journal_tui.rules.interface.arguments import read_number
from journal_tui.rules.interface.questions import Choose, Number, Option
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.interface.wording import names
from journal_tui.rules.plugins.board.effects import clear_student
from journal_tui.rules.plugins.board.months import enter_character, open_month
from journal_tui.rules.plugins.board.pack import CHARACTERS, EVENTS, EXAMS, FEWEST_PLAYERS, HALL, SLOTS
from journal_tui.rules.plugins.board.referee import BoardReferee
from journal_tui.story.records import mention
from journal_tui.story.world import GAME


def start(referee: BoardReferee) -> Asking[None]:
    scene, book = referee.scene, referee.book
    if referee.running:
        raise Refusal("A school year is already under way.")
    given = scene.settings.get("seed")
    seed = read_number("seed", given) if given else crc32(scene.request.nonce.encode()) % 1_000_000
    referee.caption("A new school year")
    players = yield from _gather_players(referee)
    suggested = book.suggested_months(len(players))
    note = f"{suggested} are suggested for {len(players)} players. Each month is a chapter."
    months = yield Number(id="months", prompt="How many months?", low=1, default=suggested, notes=(note,))
    referee.set(GAME, {"seed": seed, "luck": 0, "players": players, "months": months, "month": 0})
    referee.set(GAME, {"over": False, "professor": HALL, "closet": HALL})
    referee.add(GAME, "year")
    referee.group("arrivals")
    referee.tell("year", months=counted(months, "month"), school=book.pack.title)
    _deal(referee)
    while len(players) > 1:
        faces = yield from referee.roll("first", f"Who starts? A die each for {names(players)}", len(players))
        rolled = dict(zip(players, faces, strict=True))
        scene.say(f"To start: {', '.join(f'{mention(who)} [{rolled[who]}]' for who in players)}", role="dice")
        players = [who for who in players if rolled[who] == max(faces)]
    referee.tell("first", who=mention(players[0]), room=book.place(HALL))
    scene.say(f"The game's seed is {seed}.", secret=True)
    yield from open_month(referee, players[0])


def _gather_players(referee: BoardReferee) -> Asking[list[str]]:
    scene, most = referee.scene, referee.book.most_players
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
        bots = int((yield question) or 0)
    if not FEWEST_PLAYERS <= (count := len(players) + bots) <= most:
        advice = "; add characters, or computer players with bots=N" if count < most else ""
        raise Refusal(f"The game takes {FEWEST_PLAYERS} to {most} players, not {count}{advice}.")
    known = referee.book.pack.computer_names
    spare = [*known, *(f"{known[0]} {number}" for number in range(2, len(scene.cast) + 2))]
    for name in [name for name in spare if scene.find(name) is None][:bots]:
        players.append(scene.introduce(name, "pc"))
        referee.set(players[-1], {"bot": True})
    return players


def _deal(referee: BoardReferee) -> None:
    pack, cards = referee.book.pack, referee.book.cards
    picks = {
        who: key for who in referee.players if (key := referee.world.get(who, "pick")) in pack.characters
    }
    if len(set(picks.values())) < len(picks):
        raise Refusal("Two players have picked the same character; change one with adjust.")
    referee.stack(CHARACTERS, set(pack.characters) - set(picks.values()))
    for who in referee.players:
        key = picks.get(who) or referee.draw(CHARACTERS)
        clear_student(referee, who)
        referee.set(who, {"a-plus": 0, "exams-sat": 0, "deaths": 0, "first-character": key})
        enter_character(referee, who, key, "arrival")
        for item in (items := pack.characters[key].items):
            if cards[item].kind in SLOTS and not referee.world.get(who, cards[item].kind):
                referee.set(who, {cards[item].kind: item})
            else:
                referee.give(who, item)
        if items:
            referee.scene.say(f"{mention(who)} brought {listed(cards[item].name for item in items)}.")
    dealt = {card for who in referee.players for card in referee.student(who).cards}
    decks = {room: set(deck) - dealt for room, deck in pack.decks.items()}
    for deck, ids in (decks | {EXAMS: set(pack.exams), EVENTS: set(pack.events)}).items():
        referee.stack(deck, ids)
        referee.set(GAME, {f"discards/{deck}": []})
