"""One HTML file that loads nothing and runs no script. A story with branches is a gamebook."""

from html import escape

from journal_tui.formats.manuscript import CONTENTS_HEADING, Manuscript, Style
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
.card, .sheets, .byline, .note { color: var(--quiet); }
.card { background: var(--tint); padding: .6em 1em; border-radius: 0 .3em .3em 0; }
li > p { margin: .2em 0; }
nav h2 { font-size: 1em; font-variant: small-caps; letter-spacing: .1em; text-align: center; }
nav ol { list-style: none; padding: 0; text-align: center; }
nav li:has(ol) { margin-top: 1em; }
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
  main ~ .chapter, .chapter + .chapter, .path + .path, nav + main { break-before: page; }
  .again { display: none; }
}
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def render(manuscript: Manuscript, style: Style) -> str:
    writer = XhtmlWriter(manuscript, style)
    gamebook = not manuscript.excerpt and any(
        chapter.choices or chapter.ending for chapter in manuscript.chapters
    )
    body = [] if manuscript.excerpt else [writer.title_page()]
    if not manuscript.excerpt and (style.contents or (len(manuscript.chapters) > 2 and not gamebook)):
        body.append(f"<nav><h2>{CONTENTS_HEADING}</h2>{writer.contents()}</nav>")
    body += ["<main>", *(_paths(writer) if gamebook else map(writer.section, manuscript.chapters)), "</main>"]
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


def _paths(writer: XhtmlWriter) -> list[str]:
    """The chapters between one choice and the next. The style sheet shows one such path at a time."""
    chapters = writer.manuscript.chapters
    forks = {choice.target: chapter.anchor for chapter in chapters for choice in chapter.choices}
    paths: list[str] = []
    sections: list[str] = []
    fork = None
    for index, chapter in enumerate(chapters, 1):
        fork = fork if sections else forks.get(chapter.anchor)
        sections.append(writer.section(chapter))
        if chapter.choices or chapter.ending or index == len(chapters):
            links = [f'<a href="#{fork}">Back to the last choice</a>'] if fork else []
            links.append(f'<a href="#{chapters[0].anchor}">Start again</a>')
            sections += [f'<p class="again">{" · ".join(links)}</p>'] * (chapter.ending or bool(fork))
            paths.append("\n".join(['<div class="path">', *sections, "</div>"]))
            sections = []
    return paths
