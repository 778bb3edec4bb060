"""The `oracle` and `table` actions. The result of each is plain text that can go into a sentence."""

from journal_tui.dice.drawing import draw
from journal_tui.dice.tables import TableSet
from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.arguments import read_choice, read_number, slug
from journal_tui.rules.interface.asking import ask_faces
from journal_tui.rules.interface.questions import Choose, Dice, Option
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.story.records import Roll


def read_likelihood(turn: Turn, step: Step) -> None:
    """The `chance` of a yes in hundredths, if it is set or leads the `question`, as in “likely: Locked?”."""
    known = {entry.id: entry.value for entry in turn.rules.catalogs["likelihoods"]}
    likelihood, chance = turn.setting("likelihood"), None
    before, colon, after = (turn.scope.lookup("question") or "").partition(":")
    if colon and (slug(before) in known or (before.removesuffix("%").isdecimal() and "%" in before)):
        likelihood = likelihood or before
        turn.bind("question", after.strip())
    if likelihood[:1].isdigit():
        chance = read_number("likelihood", likelihood.replace("50/50", "50").removesuffix("%"), 1, 99)
    elif likelihood:
        chance = known[read_choice("likelihood", likelihood, known)]
    turn.bind("chance", chance)


def answer(turn: Turn, step: Step) -> Asking[None]:
    """Each answer's fifth nearest the other answer adds “but”, and its furthest fifth “and”."""
    chance = turn.scope.number("chance")
    notes = (f"Yes on 1 to {chance}",)
    (face,) = yield Dice(id="faces", prompt="Ask the oracle", sides=(100,), notes=notes, quick=True)
    word, width, from_edge = (
        ("yes", chance, chance - face) if face <= chance else ("no", 100 - chance, face - chance - 1)
    )
    word += ", but" if from_edge < width // 5 else ", and" if from_edge >= width - width // 5 else ""
    turn.scene.say(f"[{face}] · yes on {chance} or less", role="dice")
    turn.scene.record.roll = Roll(dice=[face], sides=[100], total=face, result=word)
    turn.frame.names |= {"face": face, "answer": word}


def roll_on_table(scene: Scene, tables: TableSet) -> Asking[None]:
    if not tables:
        raise Refusal("This campaign has no tables.")
    if not (name := scene.settings.get("table", "").strip()):
        options = tuple(Option(table_id, tables.title(table_id)) for table_id in tables)
        name = yield Choose(id="table", prompt="Which table?", options=options)
    table_id = tables.require(name)
    title = clean_line(tables.title(table_id))
    scene.title(title)
    drawn = yield from ask_faces(draw(tables, table_id), Dice(prompt=title, quick=True))

    result = clean_line(drawn.text)
    scene.title(f"{title} · {result}")
    rolls = [(source, rolled) for source, rolled in drawn.rolls if rolled.faces]
    if rolls:
        scene.say(
            " · ".join(clean_line(f"{source} {rolled.working}") for source, rolled in rolls), role="dice"
        )
    if drawn.cut_short:
        scene.say("These tables kept rolling on one another, so the rest was left unrolled.")
    scene.record.roll = Roll(
        dice=[face for _, rolled in rolls for face in rolled.faces],
        sides=[die.sides for _, rolled in rolls for die in rolled.dice],
        total=(rolls or drawn.rolls)[0][1].total,
        result=result,
    )
