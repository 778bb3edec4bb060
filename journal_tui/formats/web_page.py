"""One HTML file that loads nothing and runs no script. A story with branches is a gamebook."""

from base64 import b64encode
from html import escape

from journal_tui.formats.manuscript import BookChapter, Manuscript, Style
from journal_tui.formats.xhtml import BOOK_STYLE, XhtmlWriter

_PAGE_STYLE = """
:root { color-scheme: light dark; --paper: #fbf8f1; --ink: #26221d; --quiet: #625a4e; --link: #8a3b12;
  --tint: #f3eddf; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #1b1917; --ink: #e6dfd3; --quiet: #b0a696; --link: #e5ab72; --tint: #262320; }
}
body { background: var(--paper); color: var(--ink); margin: 0 auto; padding: 1em 1.25em 5em; max-width: 35em;
  font: 1.15rem/1.6 "Iowan Old Style", Charter, "Bitstream Charter", "Palatino Linotype", Georgia, serif;
  overflow-wrap: break-word; -webkit-text-size-adjust: 100%; }
a { color: var(--link); text-underline-offset: .15em; }
hr { border: 0; width: auto; overflow: visible; text-align: center; margin: 1.6em 0; color: var(--quiet); }
hr::after { content: "* * *"; letter-spacing: .4em; }
.chapter-title::after { content: ""; display: block; width: 2em; margin: .6em auto 0;
  border-top: 2px solid #b08d57; }
.footnotes aside:target { background: var(--tint); }
.footnote-mark { scroll-margin-top: 30vh; }
.card, .sheets, .byline, .note, figcaption { color: var(--quiet); }
.card { background: var(--tint); padding: .6em 1em; border-radius: 0 .3em .3em 0; }
.verse { text-indent: 3em hanging each-line; }
li > p { margin: .2em 0; }
nav h2 { font-size: 1em; font-variant: small-caps; letter-spacing: .1em; text-align: center; }
nav ol { list-style: none; padding: 0; text-align: center; }
nav li:has(ol) { margin: 1em 0; }
nav li:has(ol) > a { font-weight: bold; font-variant: small-caps; }
nav a { display: inline-block; padding: .2em 0; text-decoration: none; }
.choices a { display: block; padding: .7em 1em; border: 1px solid #b08d57; border-radius: .3em;
  text-decoration: none; }
.choices a:hover, .choices a:focus { background: var(--tint); }
.again { text-align: center; font-size: .9em; }
@media screen {
  @supports selector(:has(*)) {
    .path, .path:first-of-type:not(:has(:target)):has(~ .path :target) { display: none; }
    .path:first-of-type, .path:has(:target) { display: block; }
  }
}
@page { margin: 22mm; }
@media print {
  :root { --paper: #fff; --ink: #000; --quiet: #333; --link: #000; --tint: #fff; }
  body { font-size: 11pt; max-width: none; padding: 0; }
  main ~ .chapter, .chapter + .chapter, .path + .path, .path + .chapter, nav + main { break-before: page; }
  .cover, .dedication { break-after: page; }
  .dedication { break-before: page; padding-top: 6em; }
  .again { display: none; }
}
"""
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class _PageWriter(XhtmlWriter):
    def source(self, address: str) -> str:
        picture = self.manuscript.pictures[address]
        return f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}"


def render(manuscript: Manuscript, style: Style) -> str:
    writer = _PageWriter(manuscript, style)
    manuscript = writer.manuscript
    story = [chapter for chapter in manuscript.chapters if not chapter.back_matter]
    gamebook = not manuscript.excerpt and any(chapter.choices or chapter.ending for chapter in story)
    body = (
        []
        if manuscript.excerpt
        else [*filter(None, (writer.cover(), writer.title_page(), writer.dedication()))]
    )
    if not manuscript.excerpt and (style.contents or (len(story) > 2 and not gamebook)):
        body.append(f"<nav><h2>{writer.wording.contents}</h2>{writer.contents()}</nav>")
    body += ["<main>", *(_paths(writer, story) if gamebook else map(writer.section, story))]
    body += [*map(writer.section, manuscript.chapters[len(story) :]), "</main>"]
    if manuscript.cast:
        body.append(writer.cast())
    return "\n".join(
        [
            "<!DOCTYPE html>",
            f'<html lang="{escape(manuscript.language)}">',
            '<head><meta charset="utf-8"/>',
            '<meta name="viewport" content="width=device-width, initial-scale=1"/>',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}"/>',
            f"<title>{escape(manuscript.heading)}</title>",
            f"<style>{BOOK_STYLE}{_PAGE_STYLE}</style></head>",
            "<body>",
            *body,
            "</body></html>\n",
        ]
    )


def _paths(writer: XhtmlWriter, chapters: list[BookChapter]) -> list[str]:
    """The chapters between one choice and the next. The style sheet shows one such path at a time."""
    forks = {choice.target: chapter.anchor for chapter in chapters for choice in chapter.choices}
    paths: list[str] = []
    sections: list[str] = []
    fork = None
    for index, chapter in enumerate(chapters, 1):
        fork = fork if sections else forks.get(chapter.anchor)
        sections.append(writer.section(chapter))
        if chapter.choices or chapter.ending or index == len(chapters):
            links = [f'<a href="#{fork}">{writer.wording.back}</a>'] if fork else []
            links.append(f'<a href="#{chapters[0].anchor}">{writer.wording.again}</a>')
            sections += [f'<p class="again">{" · ".join(links)}</p>'] if chapter.ending or fork else []
            paths.append("\n".join(['<div class="path">', *sections, "</div>"]))
            sections = []
    return paths
