"""What Word shows, as Markdown."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal_tui.errors import Refusal
from journal_tui.formats.reading.intake import Intake
from journal_tui.formats.reading.word.package import Allowance
from journal_tui.formats.reading.word.reader import read_word
from journal_tui.prose.dialect import parse
from journal_tui.prose.notes import without_notes
from tests.support.word_files import p, run, style, word_file


def row(*cells, look=""):
    return f"<w:tr><w:trPr>{look}</w:trPr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr>"


def level(depth, form, text, more=""):
    shape = f'<w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/>'
    return f'<w:lvl w:ilvl="{depth}">{shape}{more}</w:lvl>'


def numbering(key, *levels):
    use = f'<w:num w:numId="{key}"><w:abstractNumId w:val="{key}"/></w:num>'
    return f'<w:abstractNum w:abstractNumId="{key}">{"".join(levels)}</w:abstractNum>{use}'


def numbered(key, depth=0):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>'


def field(code, *shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{at}"/></w:r>' for at in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{''.join(shown)}{end}"


def refer(kind, key):
    return f'<w:r><w:{kind}Reference w:id="{key}"/></w:r>'


ITALIC, BOLD, CENTER = "<w:i/>", "<w:b/>", '<w:jc w:val="center"/>'
BOX = f"<w:txbxContent>{p('Boxed')}</w:txbxContent>"
PAGE = '<w:r><w:br w:type="page"/></w:r>'
PARTS = {
    "styles": "".join(
        [
            style("H", "heading 1", run=BOLD + "<w:caps/>"),
            style("E", "Emphasis"),
            style("Thought", run=ITALIC),
            style("Aside", based_on="Thought"),
            style("Letter", run=ITALIC),
            style("Kapitel", paragraph='<w:outlineLvl w:val="0"/>'),
            style("Lookalike", based_on="H", paragraph='<w:outlineLvl w:val="9"/>'),
            style("Counted", based_on="H", paragraph='<w:numPr><w:numId w:val="5"/></w:numPr>'),
            style("Loop", based_on="Loop"),
            style("Secret", run="<w:vanish/>"),
        ]
    ),
    "numbering": "".join(
        [
            numbering(1, level(0, "decimal", "%1."), level(1, "lowerLetter", "%1.%2)")),
            numbering(2, level(0, "bullet", "•"), level(1, "bullet", "o")),
            numbering(3, level(0, "bullet", "-")),
            numbering(4, level(0, "upperRoman", "%1")),
            numbering(5, level(0, "cardinalText", "Chapter %1")),
            '<w:num w:numId="6"><w:abstractNumId w:val="1"/>'
            '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>',
        ]
    ),
    "rels": '<Relationship Id="r1" Target="https://example.org/a b"/>'
    '<Relationship Id="r2" Target="javascript:x"/>',
    "footnotes": f'<w:footnote w:id="1">{p(" See ", run("Tides", ITALIC), " [2nd].")}</w:footnote>'
    f'<w:footnote w:id="2">{p("One.")}{p("Two.")}</w:footnote>',
    "endnotes": f'<w:endnote w:id="1">{p("Last.")}</w:endnote>',
    "comments": f'<w:comment w:id="1">{p("Why?")}</w:comment>'
    f'<w:comment w:id="2">{p("100%% or 5%")}</w:comment>',
}
RUNS = {
    "**bold** not": p(run("bo", BOLD), run("ld ", BOLD), run("not", '<w:b w:val="0"/>')),
    "*styled*": p(run("styled", '<w:rStyle w:val="E"/>')),
    "*inherited*": p(run("inherited", '<w:rStyle w:val="Aside"/>')),
    "*Dear* aunt": p("Dear ", run("aunt", '<w:rStyle w:val="Thought"/>'), style="Letter"),
    "round": p("round", style="Loop"),
    "plain": p(
        run("plain", "<w:rPrChange><w:rPr><w:b/></w:rPr></w:rPrChange>"),
        look='<w:tabs><w:tab w:val="left"/></w:tabs><w:rPr><w:i/><w:del/></w:rPr>'
        '<w:pPrChange><w:pPr><w:pStyle w:val="H"/></w:pPr></w:pPrChange>',
    ),
    "<u>low</u> no": p(run("low ", '<w:u w:val="double"/>'), run("no", '<w:u w:val="none"/>')),
    "==lit== ==too== gray": p(
        run("lit", '<w:highlight w:val="yellow"/>'),
        " ",
        run("too", '<w:shd w:fill="FFFF00"/>'),
        run(" gray", '<w:shd w:fill="F7F7F8"/>'),
    ),
    "10<sup>6</sup> LOUD": p("10", run("6", '<w:vertAlign w:val="superscript"/>'), run(" loud", "<w:caps/>")),
    "<em>Wait—</em>she *said*": p(run("Wait—", ITALIC), "she ", run("said", ITALIC)),
    "*שלום*": p(run("שלום", "<w:iCs/><w:rtl/>")),
    "a\tb\nc": p("<w:r><w:tab/><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t></w:r>"),
    "new": p(f"<w:del>{run('old')}</w:del><w:moveFrom>{run('x')}</w:moveFrom><w:ins>{run('new')}</w:ins>"),
    "α → ☺": p(
        run("a", '<w:rFonts w:ascii="Symbol"/>'),
        " ",
        '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>',
        run(" \uf04a", '<w:rFonts w:ascii="Wingdings"/>'),
    ),
    "漢字(かんじ)": p(
        f"<w:r><w:ruby><w:rt>{run('かんじ')}</w:rt><w:rubyBase>{run('漢字')}</w:rubyBase></w:ruby></w:r>"
    ),
    "\\# 1 \\*not\\*\n\n\\> so": p("# 1 *not*") + p("> so"),
}
ASIDES = {
    "[here](https://example.org/a%20b).": p(f'<w:hyperlink r:id="r1">{run("here")}</w:hyperlink>', "."),
    "unsafe": p(f'<w:hyperlink r:id="r2">{run("unsafe")}</w:hyperlink>'),
    "[map](https://example.org/#m) p. 4": p(
        field('HYPERLINK "https://example.org/" \\l "m"', run("map")), " p. ", field("PAGEREF x", run("4"))
    ),
    "So^[See *Tides* \\[2nd\\].]^[Last.]%%Why?%%": p(
        "So", refer("footnote", 1), refer("endnote", 1), refer("comment", 1)
    ),
    "So[^1]\n\n[^1]: One.\n\n    Two.": p("So", refer("footnote", 2)),
    "50&#37;%%100% % or 5% %%": p("50%", refer("comment", 2)),
    "Seen %%not seen%%": p("Seen ", run("not ", "<w:vanish/>"), run("seen", '<w:rStyle w:val="Secret"/>')),
    "## Dawn^[Last.]\n\n%%Why?%%": p("Dawn", refer("comment", 1), refer("endnote", 1), style="H"),
    "Before after\n\nBoxed": p(
        "Before ",
        f"<w:r><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></w:r>",
        "after",
    ),
    "a b | c\n\n| d": f"<w:tbl>{row(p('a') + p('b'), p('c'))}{row(p(), p('d'))}</w:tbl>",
    "## Framed\n\nIn.": f"<w:tbl>{row(p('Framed', style='H') + p('In.'))}</w:tbl>",
    "Story.": p("Contents", style="TOCHeading") + p(field("TOC \\o", run("One 3"))) + p("Story."),
}
INSET = '<w:ind w:left="720"/>'
STRUCTURE = {
    "## Dawn": p(run("Dawn", BOLD), style="H"),
    "## Eins\n\n### Zwei": p("Eins", style="Kapitel") + p("Zwei", look='<w:outlineLvl w:val="1"/>'),
    "**SIGN**": p("Sign", style="Lookalike"),
    "## Chapter One\n\n## Chapter Two Up": p(style="Counted") + p("Up", style="Counted"),
    "## I Ash\n\n## II Oak": "".join(p(name, style="H", look=numbered(4)) for name in ("Ash", "Oak")),
    "1. a\n    1.a) b\n    1.b) c\n2. d\n    2.a) e": "".join(
        p(text, look=numbered(1, depth)) for text, depth in zip("abcde", (0, 1, 1, 0, 1), strict=True)
    ),
    "1. a\n\nb\n\n2. c\n7. d\n8. e": p("a", look=numbered(1))
    + p("b")
    + p("c", look=numbered(1))
    + p("d", look=numbered(6))
    + p("e", look=numbered(6)),
    "- a\n  - b\n- c": p("a", look=numbered(2)) + p("b", look=numbered(2, 1)) + p("c", look=numbered(2)),
    "only indented": p("only indented", style="ListParagraph"),
    "She packed:\n\n- rope\n- a lamp": p("She packed:") + p("rope", look=numbered(3)) + p("- a lamp"),
    "— ¿Vienes?\n\n— No.": p("¿Vienes?", look=numbered(3)) + p("- No."),
    "The end": p("T", look='<w:framePr w:dropCap="margin"/>') + p("he end"),
    "One\n\nTwo": p("One", PAGE, "Two"),
    "Low water,\n    high water\n\nhome": p("Low water,", style="Verse")
    + p("high water", style="Verse", look='<w:ind w:left="360"/>')
    + p()
    + p("home", style="Verse"),
    "So she sang, and all of them listened.\n\nLow water,\nhigh water.": p(
        "So she sang, and all of them listened."
    )
    + p("Low water,", look=INSET)
    + p("high water.", look=INSET),
    "The letter was short.\n\n> Come home.": p("The letter was short.")
    + p("Come home.", look='<w:ind w:left="720" w:right="720"/>'),
    "## Ash\n\nIt fell.\n\n## Oak\n\nIt stood.": p(run("Ash", BOLD), look=CENTER)
    + p("It fell.")
    + p(PAGE, run("Oak", BOLD), look=CENTER)
    + p("It stood."),
}
A, B, C, D, E = (p(f"{name} left.") for name in ("Ann", "Bob", "Cy", "Di", "Ed"))
BROKEN = "Ann left.\n\nBob left.\n\n* * *\n\nCy left.\n\nDi left."
UNBROKEN = BROKEN.replace("* * *\n\n", "")


def read(body, **answers):
    data = word_file(body, **PARTS)
    file = Intake(answers=answers).open(Path("a.docx"), "a.docx", Path())
    return read_word(data, file, Allowance(len(data)))


@pytest.mark.parametrize(
    ("markdown", "body"), [*RUNS.items(), *ASIDES.items(), *STRUCTURE.items()], ids=lambda x: x[:20]
)
def test_what_word_shows_becomes_markdown(markdown, body):
    assert read(body) == markdown


def test_a_footnote_with_a_sign_of_its_own_has_a_number_instead():
    mark = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>*</w:t></w:r>'
    data = word_file(p("So", mark, "."), footnotes=f'<w:footnote w:id="1">{p("* Just.")}</w:footnote>')
    assert read_word(data, Intake().open(Path("a"), "a.docx", Path()), Allowance(len(data))) == "So^[Just.]."


def test_a_deleted_row_is_gone():
    gone = p(f"<w:del>{run('old')}</w:del>", look="<w:rPr><w:del/></w:rPr>")
    assert read(f"<w:tbl>{row(p('a'), p('b'))}{row(gone, gone, look='<w:del/>')}</w:tbl>") == "a | b"


@pytest.mark.parametrize(
    "body",
    [
        A + B + p() + C + D,
        A + B + p("\xa0") + p() + C + D,
        A + p() + B + p() + p() + C + p() + D,
        A + B + p("Cy left.", look='<w:spacing w:before="480"/>') + D,
        A + B + p() + p("~ ❧ ~", look=CENTER) + p() + C + D,
        A + B + p("#") + C + D,
        A + B + p(style="SceneBreak") + C + D,
        A + B + p(look='<w:pBdr><w:bottom w:val="single"/></w:pBdr>') + C + D,
        A + B + p(run("\uf097\uf096", '<w:rFonts w:ascii="Wingdings 2"/>')) + C + D,
    ],
    ids=range(9),
)
def test_each_way_of_showing_a_scene_break(body):
    assert read(body) == BROKEN


@pytest.mark.parametrize(
    "body",
    [p().join([A, B, C, D]), p() + A + B + C + D + p() + p(), A + B + p() + p(PAGE) + p() + C + D],
    ids=["between all", "at the ends", "around a page break"],
)
def test_empty_paragraphs_that_are_only_spacing(body):
    assert read(body) == UNBROKEN


def test_the_writer_has_the_last_word_on_gaps():
    assert read(A + B + p() + C + D, **{"gap-breaks": False}) == UNBROKEN
    assert read(A + p() + B, **{"gap-breaks": True}) == "Ann left.\n\n* * *\n\nBob left."


def test_a_locked_or_old_file_is_refused_with_what_to_do():
    with pytest.raises(Refusal, match=r"password or is an old \.doc"):
        read_word(
            b"\xd0\xcf\x11\xe0" + bytes(600), Intake().open(Path("a"), "a.docx", Path()), Allowance(604)
        )


LOOKS = {
    "em": ITALIC,
    "strong": BOLD,
    "s": "<w:strike/>",
    "u": '<w:u w:val="single"/>',
    "mark": '<w:highlight w:val="cyan"/>',
}
PIECES = [*"ab é字 \xa0.,!?—“”’()[]*_~=^%\\`<>&;:#-1", "word", "&amp;", "<em>", "e\u0301", "🎲"]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
MARKED = st.tuples(TEXTS, st.frozensets(st.sampled_from(sorted(LOOKS)), max_size=3), st.just(False))
LINKED = st.tuples(TEXTS, st.frozensets(st.sampled_from(["em", "strong"])), st.just(True))
BETWEEN = st.sampled_from([refer("comment", 1), refer("endnote", 1), "<w:r><w:br/><w:t>x</w:t></w:r>"])


def shown(markdown):
    """Each character that a reader sees, with its looks."""
    opened = []
    for token in (child for block in parse(markdown) for child in block.children or ()):
        if token.nesting:
            opened.append(token.tag) if token.nesting > 0 else opened.pop()
        elif token.type not in ("note", "footnote", "hardbreak"):
            assert token.type == "text"
            yield from ((sign, set(opened)) for sign in token.content if not sign.isspace())


@settings(max_examples=300, deadline=None)
@given(st.lists(MARKED | MARKED | LINKED | BETWEEN, max_size=7))
def test_random_runs_keep_every_character_and_look_and_gain_no_asterisk(runs):
    xml, wanted = [run("x ")], [("x", set())]
    for each in runs:
        if isinstance(each, str):
            xml.append(each)
            wanted += [("x", set())] if "<w:br/>" in each else []
            continue
        text, looks, linked = each
        own = run(text, "".join(LOOKS[look] for look in looks))
        xml.append(f'<w:hyperlink r:id="r1">{own}</w:hyperlink>' if linked else own)
        wanted += [(sign, looks | {"a"} if linked else looks) for sign in text if not sign.isspace()]
    markdown = read(p(*xml))
    assert list(shown(markdown)) == wanted, markdown
    assert list(shown(without_notes(markdown))) == wanted, markdown
