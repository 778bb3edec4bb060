"""The steps that leave something to chance or to the campaign's props: tables, cards, clocks and books."""

from journal_tui.dice.drawing import draw
from journal_tui.errors import Refusal
from journal_tui.prose.phrases import listed
from journal_tui.prose.text import clean_line
from journal_tui.rules.engine import entering
from journal_tui.rules.engine.expressions.values import Value, as_list, words
from journal_tui.rules.engine.pack import Prompt, Step
from journal_tui.rules.engine.rulebook import named
from journal_tui.rules.engine.sheets import Item, Sheet
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.asking import ask_faces
from journal_tui.rules.interface.questions import Dice
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.interface.wording import from_id
from journal_tui.story.world import GAME


def _keep(turn: Turn, step: Step, value: Value, told: str) -> None:
    if step.call:
        turn.bind(step.call, value)
    if not step.quiet:
        turn.begin()
        turn.scene.say(told, level="brief")


def roll_table(turn: Turn, step: Step) -> Asking[None]:
    """With `at`, the row for that total is looked up and not rolled."""
    tables = turn.rules.supplies.tables(turn.scene)
    key = tables.require(turn.scope.text(step.table))
    title = clean_line(tables.title(key))
    total = None if step.at is None else (yield from turn.rolled(turn.scope.value(step.at), title))
    text = clean_line((yield from ask_faces(draw(tables, key, total), Dice(prompt=title, quick=True))).text)
    _keep(turn, step, text, f"{title}: {text}")


def pick_one(turn: Turn, step: Step) -> Asking[None]:
    with turn.unwatched() as scope:
        things = as_list(scope.value(step.pick))
    face = 1
    if len(things) > 1:
        (face,) = yield Dice(id="pick", prompt=f"Pick one of {len(things)}", sides=(len(things),), quick=True)
    if not things:
        turn.bind(step.call or "it", None)
        yield from turn.run(step.if_none)
        return
    picked = things[face - 1]
    if isinstance(picked, Item):
        turn.rely_on(picked, f"“{picked.name}” was there to pick")
    turn.scene.involve(picked.id if isinstance(picked, Sheet) else None)
    _keep(turn, step, picked, words(picked))


def draw_cards(turn: Turn, step: Step) -> Asking[None]:
    deck = turn.me.deck(step.draw)
    count = yield from turn.amount(step, "cards")
    cards = (yield from deck.draw(turn.scene, count)) if count > 0 else []
    told = f"Draws {listed(card.name for card in cards) or 'nothing'}"
    _keep(turn, step, cards[0] if step.amount is None else cards, told)
    for prompt in [] if step.quiet else [prompt for card in cards for prompt in deck.prompts(card)]:
        turn.scene.say(prompt, role="prompt")


def shuffle(turn: Turn, step: Step) -> None:
    deck = turn.me.deck(step.shuffle)
    deck.shuffle(turn.scene)
    if not step.quiet:
        turn.note(f"{deck.name} is shuffled")


def tick(turn: Turn, step: Step) -> Asking[None]:
    """One of the campaign's clocks, which is started if it isn't running."""
    name, clocks = turn.scope.text(step.tick), turn.reading.sheet(GAME).part("clocks")
    amount = yield from turn.amount(step, name)
    with turn.unwatched():
        if not named(clocks.value, name):
            new = {"id": turn.scene.new_id(), "name": name, "size": max(2, turn.scope.number(step.size))}
            turn.scene.put(GAME, clocks.key, new | {"who": None})
        clock = named(clocks.value, name)
        turn.rely_on(clock, f"the clock “{clock.name}” was running")
        entering.add_to(turn.scene, filled := clock.part("filled"), amount)
        size = clock.part("size")
        turn.note(f"{clock.name} {filled.value}/{size}{', full' if filled.value == size else ''}")
    if step.call:
        turn.bind(step.call, clock)


def read_book(turn: Turn, step: Step) -> Asking[None]:
    """Opens the book at its first prompt, or moves through it. One that is used up passes on to the next."""
    scene, book = turn.scene, turn.rules.pack.books[step.read]
    owner = turn.rules.campaign_prefix.removeprefix("sheet/")
    name, key = book.name or from_id(step.read), f"book/{owner}{step.read}"
    pages = [page if isinstance(page, list) else [page] for page in book.prompts]
    was = scene.world.number(GAME, key)
    scene.rely(GAME, key, "is", f"{name} was {f'at prompt {was}' if was else 'unopened'}", was, modifier=True)
    number = max(1, min(was + (yield from turn.amount(step, name, book.dice)), len(pages))) if was else 1
    while number <= len(pages) and scene.world.number(GAME, f"{key}/{number}") >= len(pages[number - 1]):
        number += 1
    if number > len(pages):
        raise Refusal(f"{name} has been read to its end.")
    visits = scene.world.number(GAME, f"{key}/{number}")
    scene.rely(GAME, f"{key}/{number}", "is", f"prompt {number} had been read {visits} times", visits)
    scene.set(GAME, key, number)
    scene.add(GAME, f"{key}/{number}", 1)
    entry = pages[number - 1][visits]
    prompt = entry if isinstance(entry, Prompt) else Prompt(text=entry)
    _keep(turn, step, number, f"{name} · prompt {number}{f', visit {visits + 1}' if visits else ''}")
    scene.say(turn.scope.text(prompt.text), role="prompt")
    yield from turn.run(prompt.effects)
