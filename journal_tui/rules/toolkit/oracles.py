"""The `oracle` and `table` actions. The result of each is plain text that can go into a sentence."""

from journal_tui.dice.drawing import draw
from journal_tui.dice.tables import TableSet
from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import read_choice, read_number, slug
from journal_tui.rules.interface.asking import ask_faces
from journal_tui.rules.interface.questions import Choose, Dice, Option, Text
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.wording import from_id
from journal_tui.rules.toolkit.asking import headline, setting
from journal_tui.story.records import Roll

LIKELIHOODS = {"almost-certain": 90, "likely": 75, "even": 50, "unlikely": 25, "small-chance": 10}
"""The chance of a yes, in hundredths."""

_PROMPTS = {
    "yes, and": "What more comes with it?",
    "yes, but": "What is the catch?",
    "no, but": "What softens it?",
    "no, and": "What makes it worse?",
}


def ask_oracle(scene: Scene) -> Asking[None]:
    question, likelihood = setting(scene, "question"), setting(scene, "likelihood")
    if not question:
        question = yield from scene.text(Text(id="question", prompt="Ask a yes/no question", optional=True))
    before, colon, after = question.partition(":")
    if colon and (slug(before) in LIKELIHOODS or (before.removesuffix("%").isdecimal() and "%" in before)):
        likelihood, question = likelihood or before, after.strip()
    headline(scene, "Oracle", question)
    chance = yield from _chance_of_yes(scene, likelihood)
    dice = Dice(
        id="faces", prompt="Ask the oracle", sides=(100,), notes=(f"Yes on 1 to {chance}",), quick=True
    )
    (face,) = yield from scene.dice(dice)

    answer = _answer(face, chance)
    headline(scene, "Oracle", question, answer)
    scene.say(f"[{face}] · yes on {chance} or less", role="dice")
    if answer in _PROMPTS:
        scene.say(_PROMPTS[answer], role="prompt")
    if face % 11 == 0 or face == 100:
        scene.say("A double: something unexpected comes into it. Try the Twists table.", role="prompt")
    scene.record.roll = Roll(dice=[face], sides=[100], total=face, result=answer)


def _chance_of_yes(scene: Scene, likelihood: str) -> Asking[int]:
    if likelihood == "50/50":
        return LIKELIHOODS["even"]
    if likelihood[:1].isdigit():
        return read_number("likelihood", likelihood.removesuffix("%"), 1, 99)
    if not likelihood:
        options = tuple(Option(key, from_id(key), f"yes {chance}%") for key, chance in LIKELIHOODS.items())
        question = Choose(
            id="likelihood", prompt="How likely is a yes?", options=options, default="even", assume=True
        )
        likelihood = yield from scene.choose(question)
    return LIKELIHOODS[read_choice("likelihood", likelihood, LIKELIHOODS)]


def _answer(face: int, chance: int) -> str:
    """Each answer's fifth nearest the other answer adds “but”, and its furthest fifth “and”."""
    if face <= chance:
        word, width, from_edge = "yes", chance, chance - face
    else:
        word, width, from_edge = "no", 100 - chance, face - chance - 1
    fifth = width // 5
    return f"{word}, but" if from_edge < fifth else f"{word}, and" if from_edge >= width - fifth else word


def roll_on_table(scene: Scene, tables: TableSet) -> Asking[None]:
    if not tables:
        raise Refusal("This campaign has no tables.")
    name = setting(scene, "table")
    if not name:
        options = tuple(Option(table_id, tables.title(table_id)) for table_id in tables)
        name = yield from scene.choose(Choose(id="table", prompt="Which table?", options=options))
    table_id = tables.require(name)
    title = clean_line(tables.title(table_id))
    scene.title(title)
    drawn = yield from ask_faces(scene, draw(tables, table_id), title, quick=True)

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
