"""Markdown and text from elsewhere, in the dialect."""

import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal_tui.formats.reading.intake import Intake
from journal_tui.formats.reading.tidying import tidy_story

STORY = [
    "She crossed the weir before the mill was awake, and the water was so loud that she did not hear"
    " Morgan calling to her from the door of the loft. The lamp swung. It was a well-made lamp - old, but"
    " sound - and it had been her mother's, in the days when the ferry still ran to Saltby and back.",
    "“Wait,” he called again, and then a third time, and at last he put down the sack and went after her"
    " along the bank, where the nettles stood as high as his chest and the path had long since gone.",
    "Nothing.",
]
FRENCH = (
    "Elle traversa le barrage avant que le moulin ne s’éveille, et l’eau était si bruyante qu’elle"
    " n’entendit pas le meunier qui l’appelait depuis la porte du grenier, ni ne vit la lampe."
)


def tidied(text, **answers):
    return tidy_story(text, Intake(answers=answers).open(Path("/nowhere/a.md"), "a.md", Path("/nowhere")))


def filled(paragraph, width, **layout):
    return textwrap.fill(paragraph, width, break_on_hyphens=False, **layout)


@pytest.mark.parametrize("width", [40, 50, 60, 66, 72, 79, 80, 100, 120])
def test_wrapped_lines_are_joined_at_any_margin(width):
    assert tidied("\n\n".join(filled(each, width) for each in STORY)) == "\n\n".join(STORY)


def test_wrapped_paragraphs_that_only_an_indent_sets_apart():
    text = "\n".join(filled(each, 70, initial_indent="    ") for each in STORY)
    assert tidied(text) == "\n\n".join(STORY)


def test_a_wrapped_book_keeps_its_verse_lists_and_headings():
    others = [
        "# The Weir",
        "The ferry goes at seven,\nand the ferry goes at nine,\nand the fault is none of mine.",
        "- rope\n- a lamp",
        "```\nsome code that is quite as long as any of the other lines are\nand more\n```",
        "Yours, as ever and as always, in haste and in a very small boat,  \nyour aunt",
    ]
    assert tidied("\n\n".join([filled(STORY[0], 66), *others, filled(STORY[1], 66)])) == "\n\n".join(
        [STORY[0], *others, STORY[1]]
    )


def test_wrapped_prose_is_joined_in_a_book_of_verse():
    stanza = "\n".join(["The ferry goes at seven and the ferry goes at nine and so"] * 4)
    assert tidied("\n\n".join([filled(STORY[0], 60), *[stanza] * 9])) == "\n\n".join(
        [STORY[0], *[stanza] * 9]
    )


def test_wrapped_quotations_items_footnotes_and_speech():
    starts = [("> ", "> "), ("[^1]: ", "    "), ("* ", "  "), ("— ", "")]
    text = "\n\n".join(
        filled(FRENCH, 64, initial_indent=first, subsequent_indent=rest) for first, rest in starts
    )
    assert tidied(text) == "\n\n".join(first + FRENCH for first, _ in starts)


def test_wrapped_chinese_is_joined_without_spaces():
    paragraph = "她在磨坊醒来之前就过了水坝水声太大她没有听见磨坊主在阁楼门口叫她也没有看见那盏灯" * 3 + "。"
    assert tidied(textwrap.fill(paragraph, 35)) == paragraph


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(STORY),
        "“Coming?”\n“Not tonight, and not tomorrow either, whatever he says.”\nShe waited.\nHe did not.",
        "She crossed the weir before the mill was awake.\nThe water was so loud that she heard"
        " nothing at all.\n"
        "He called again, and then a third time, and went.",
        "Long in the reeds by the side of the river the heron was standing and\n"
        "Watching the water that slid from the weir to the wheel of the mill, while\n"
        "Over the meadow the mist was beginning to lift from the backs of the\nCattle.",
        "the tide goes out and takes the light\nand leaves us\nwhat the gulls would not have eaten"
        " if\nthey could",
        "The ferry goes at seven, and the ferry goes at nine,\nand if you miss them both, the fault"
        " is none of mine;\n"
        "the ferry goes at seven, with the letters and the wine,\nand no one ever waits for it, in"
        " rain or in the shine.",
    ],
    ids=["one Enter", "short speeches", "a sentence a line", "long verse", "free verse", "ballad"],
)
def test_lines_that_the_writer_ended_stay(text):
    assert tidied(text) == text


def test_the_writer_has_the_last_word_on_wrapping():
    wrapped = filled(STORY[0], 70)
    assert tidied(wrapped, unwrap=False) == wrapped
    assert tidied("The tide goes out and takes the light\nAnd leaves us", unwrap=True).count("\n") == 0


@pytest.mark.parametrize("indent", ["\t", "  ", "     "])
def test_indented_paragraphs_are_not_verse(indent):
    text = "\n".join(indent + each for each in ["“Coming?” she asked.", "“No.”", "She waited."])
    assert tidied(text) == "“Coming?” she asked.\n\n“No.”\n\nShe waited."
    assert tidied(text, indents=False) == text


@pytest.mark.parametrize(
    "lines",
    [
        ["¿Vienes? - preguntó Lisa.", "Esta noche no."],
        ["Ты идёшь?", "Не сегодня."],
        ["Idziesz? - zapytała.", "Nie dzisiaj."],
        ["Are you coming?", "Not tonight."],
        ["It is late, he said."],
        ["Viens !"],
    ],
    ids=lambda lines: lines[0],
)
def test_dash_dialogue(lines):
    assert tidied("\n".join(f"- {line}" for line in lines)) == "\n\n".join(f"— {line}" for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        "- rope\n- a lamp\n- bread",
        "- Buy the rope.\n- Find the miller.",
        "Open questions:\n\n- Who rang the bell?\n- Why is the mill shut?",
        "- [ ] Ask him. Will you?\n- [x] Go!",
        "- **Tess:** Are you there?\n- **Morgan:** No.",
        "- Qui ?\n  - Lise.\n  - Paul.",
        "Il faut :\n\n- du pain ;\n- du sel.",
        "- - -",
    ],
)
def test_a_list_stays_a_list(text):
    assert tidied(text) == text


def test_a_list_stays_a_list_beside_dialogue():
    shopping = "Il faut :\n\n- du pain\n- du sel"
    assert tidied(f"- Tu viens ?\n\n{shopping}\n\n- Demain.") == f"— Tu viens ?\n\n{shopping}\n\n— Demain."


MARKUP = {
    "a <!-- b\n\n# c --> d": "a %%b\n\n# c%% d",
    "<!-- 100%% sure -->": "%%100% % sure%%",
    "50%<!-- half --> and a stray %% too": "50&#37;%%half%% and a stray %\\% too",
    "[//]: # (cut this)": "%%cut this%%",
    "a {>>cut<<}": "a %%cut%%",
    "<i>so</i>, <b>very</b> <i>Wait—</i>she": "*so*, **very** <em>Wait—</em>she",
    "<U>low</U> H<sub>2</sub>O": "<u>low</u> H<sub>2</sub>O",
    "one<br/>two<br>\nthree": "one\ntwo\nthree",
    '<p align="center">One</p><p>Two <span style="color:red">red</span></p>\n<hr>': "One\n\nTwo red\n\n* * *",
    '<a href="https://example.org/a b">here</a>': "[here](https://example.org/a%20b)",
    "<h2>Up</h2>\n<blockquote>Low</blockquote>": "## Up\n\n> Low",
    "<style>p { color: red }</style>": "%%<style>p { color: red }</style>%%",
    "[here][1], [Map] and [sic]\n\n[1]: https://a.org\n[map]: https://b.org 'B'\n": (
        "[here](https://a.org), [Map](https://b.org) and [sic]\n\n"
    ),
    "![[Harbour]] ![[Lore/Harbour.md#Docks|300]] [[Lore/Harbour|the docks]] [[Harbour#^a1]]": (
        "[[Harbour]] [[Lore/Harbour#Docks|Harbour]] [[Lore/Harbour|the docks]] [[Harbour]]"
    ),
    "![[art/my map.png|The bay|300x200]]": "![The bay](art/my%20map.png)",
    "> [!warning]- Low tide\n> Go.\n\n> [!note]\n> So.": "> **Low tide**\n> Go.\n\n> **Note**\n> So.",
    "She left. ^a1b2\n\n^table": "She left. %%^a1b2%%\n\n%%^table%%",
    "#draft #act/one\nmood:: grim\nShe left.": "%%#draft #act/one%%\n%%mood:: grim%%\nShe left.",
    "Down\n====\n\nSide\n----\n\nShe left.\n---": "# Down\n\n## Side\n\nShe left.\n---",
    "# Up {#up .unnumbered}": "# Up",
    "a\n\n⁂\n\nb\n\n~ ~ ~\n\nc\n\noOo\n\nd\n\n\\* \\* \\*\n\ne": "\n\n* * *\n\n".join("abcde"),
}


@pytest.mark.parametrize("text", MARKUP)
def test_other_programs_markup(text):
    assert tidied(text) == MARKUP[text]


@pytest.mark.parametrize(
    "text",
    [
        "<sighs> 2 < 3 <https://example.org> x ^2",
        "`<!-- code -->` and\n\n```html\n<b>x</b> ![[y]]\n- Tu viens ?\n```",
        "%%a note with <!-- this --> in it%%",
        "An arrow <!-- never closed",
        "[[Room #5]] and Stop![[Harbour]] and ==bright==",
        "[Tess]: Hello.\n[Morgan]: Hi!",
        "...\n\n…\n\n?!\n\nOoo\n\n—",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert tidied(text) == text


WORDS = ["Ann", "ran", "far", "Über", "die"]
SIGNS = [
    " ",
    " ",
    " ",
    "\n",
    "\n\n",
    "- ",
    "<!--",
    "-->",
    "%%",
    "`",
    "    ",
    "> ",
    ".",
    "?",
    "[",
    "]",
    "#",
    "\\",
]


@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, STORY[1][:68] + "\n", *SIGNS]), max_size=25), st.booleans())
def test_no_word_is_lost_or_moved(pieces, answer):
    def letters(text):
        return "".join(filter(str.isalpha, text))

    text = "".join(pieces)
    after = tidied(text, unwrap=answer, dialogue=answer, indents=answer)
    assert letters(after) == letters(text) and "\0" not in after
