import pytest

from journal_tui.formats.word_reader import read_word
from journal_tui.formats.word_xml import Allowance
from tests.support.zips import zipped


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def p(*inside, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr>{''.join(inside)}</w:p>"


def row(*cells):
    return f"<w:tr><w:trPr/>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr>"


BOX = f"<w:txbxContent>{p(run('Boxed'))}</w:txbxContent>"
PARTS = {
    "word/styles.xml": '<s><w:style w:styleId="H"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:styleId="E"><w:name w:val="Emphasis"/></w:style></s>',
    "word/_rels/document.xml.rels": '<s><Relationship Id="r1" Target="https://example.org/a b"/></s>',
    "word/footnotes.xml": f'<s><w:footnote w:id="2">{p(run("One."))}{p(run("Two."))}</w:footnote></s>',
    "word/comments.xml": f'<s><w:comment w:id="2">{p(run("Why?"))}</w:comment></s>',
}
CASES = {
    "## Dawn": p(run("Dawn", "<w:b/>"), look='<w:pStyle w:val="H"/>'),
    "**bold** not": p(run("bo", "<w:b/>"), run("ld ", "<w:b/>"), run("not", '<w:b w:val="0"/>')),
    "*styled*": p(run("styled", '<w:rStyle w:val="E"/>')),
    "plain": p(
        run("plain", "<w:rPrChange><w:rPr><w:b/></w:rPr></w:rPrChange>"),
        look='<w:tabs><w:tab w:val="left"/></w:tabs><w:rPr><w:i/><w:del/></w:rPr>',
    ),
    "a\tb\nc": p("<w:r><w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t></w:r>"),
    "- item": p(run("item"), look='<w:numPr><w:numId w:val="3"/></w:numPr>'),
    "new": p(f"<w:del>{run('old')}</w:del><w:moveFrom>{run('x')}</w:moveFrom><w:ins>{run('new')}</w:ins>"),
    "[here](https://example.org/a%20b).": p(f'<w:hyperlink r:id="r1">{run("here")}</w:hyperlink>', run(".")),
    "So [One. Two.]%%Why?%%": p(
        run("So"), '<w:r><w:footnoteReference w:id="2"/><w:commentReference w:id="2"/></w:r>'
    ),
    "Before after\n\nBoxed": p(
        run("Before "),
        f"<w:r><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></w:r>",
        run("after"),
    ),
    "a b | c\n\n | d": f"<w:tbl>{row(p(run('a')) + p(run('b')), p(run('c')))}{row(p(), p(run('d')))}</w:tbl>",
}


@pytest.mark.parametrize("markdown", CASES)
def test_what_word_writes_becomes_markdown(markdown):
    data = zipped(
        PARTS | {"word/document.xml": f"<w:document><w:body>{CASES[markdown]}</w:body></w:document>"}
    )
    assert read_word(data, "a.docx", Allowance(len(data)))[0] == markdown
