import pytest

from journal_tui.prose.dialect import parse, parser
from journal_tui.prose.styling import markup_spans


def html(text):
    return parser().render(text).replace("\n", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("one\ntwo", "<p>one<br />two</p>"),
        ("    indented *text*", "<p>indented <em>text</em></p>"),
        ("<sighs> <script>", "<p>&lt;sighs&gt; &lt;script&gt;</p>"),
        ("1984. A year.\n2. Another", "<p>1984. A year.<br />2. Another</p>"),
        ("- a\n- b", "<ul><li>a</li><li>b</li></ul>"),
        ("[aside]: whispered", "<p>[aside]: whispered</p>"),
        ("~~~\n*after*", "<p>~~~<br /><em>after</em></p>"),
        ("他说**「你好」**他说", "<p>他说<strong>「你好」</strong>他说</p>"),
        ("4 * 2 * 3", "<p>4 * 2 * 3</p>"),
        ("[a](JavaScript:go)", "<p>[a](JavaScript:go)</p>"),
        ("[a](https://example.org)", '<p><a href="https://example.org">a</a></p>'),
        ("[[Fay|<her>]] and [[Tom]]", "<p>&lt;her&gt; and Tom</p>"),
        ("a%%x\n\n# y%%b %%open", "<p>ab %%open</p>"),
        ("a\n%%x%%\nb\n\n%%y%%", "<p>a<br />b</p>"),
        ("==a *b*== x == y ===z===", "<p><mark>a <em>b</em></mark> x == y ===z===</p>"),
        ("un<u>der</u> <u>open \\<u>a</u> b</u>", "<p>un<u>der</u> <u>open &lt;u&gt;a</u> b&lt;/u&gt;</p>"),
        ("<em>Wait—</em>she<br>went <u class=x>", "<p><em>Wait—</em>she<br />went &lt;u class=x&gt;</p>"),
        ("*a <u>b* c</u>", "<p><em>a &lt;u&gt;b</em> c&lt;/u&gt;</p>"),
        ("![[map.png|300]] ![[Harbour]] Go![[Fay]]", "<p>map.png Harbour Go!Fay</p>"),
        ("`a%%secret%%`", "<p><code>a</code></p>"),
    ],
)
def test_fiction_is_not_documentation(text, expected):
    assert html(text) == expected


@pytest.mark.parametrize("mark", ["***", "* * *", "---", "#"])
def test_a_scene_break_never_makes_a_heading(mark):
    assert html(f"before\n{mark}\nafter") == "<p>before</p><hr /><p>after</p>"


def test_deep_nesting_loses_no_words():
    assert "deep" in html(">" * 60 + " deep")


def test_notes_and_links_are_tokens_and_line_numbers_stay_true():
    note, heading, inline, _ = parse("%%one\n\ntwo%%\n\n# [[Fay|her]]%%why%%")
    assert (note.type, note.content, note.map) == ("note_block", "one\n\ntwo", [0, 3])
    assert heading.map == [4, 5]
    link, aside = inline.children
    assert (link.type, link.content, link.meta) == ("wikilink", "her", {"target": "Fay"})
    assert (aside.type, aside.content) == ("note", "why")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  a **b** \\*c\\* _d_ 2 * 3", {("b", "bold"), ("d", "italic")}),
        (
            "***x*** &amp; `*y*` [[Z]]",
            {("x", "bold"), ("**x**", "italic"), ("`*y*`", "code"), ("[[Z]]", "link")},
        ),
        ("==a== <u>b</u> c<sup>2</sup>", {("a", "highlight"), ("b", "underline")}),
        ("a^[see [[B]]] c[^1]", {("^[see [[B]]]", "footnote"), ("[[B]]", "link"), ("[^1]", "footnote")}),
        ("![The map](pictures/0123456789ab.png)", {("The map", "link")}),
        ("## Head", {(" Head", "heading")}),
        ("So it went. " * 500 + "*far*", {("far", "italic")}),
    ],
)
def test_styling_finds_markup_in_the_source(text, expected):
    assert {(text[start:end], kind) for start, end, kind in markup_spans(text) if kind != "mark"} == expected
