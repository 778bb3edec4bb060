"""The app's screen as an SVG that fetches nothing: it uses the reader's own monospaced font."""

from collections.abc import Iterator
from html import escape

from rich.segment import Segment
from rich.style import Style
from textual.app import App

_FONT = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="14.95"'
_WIDTH, _HEIGHT, _BASELINE, _MARGIN = 9, 18, 14, 10
"""Pixels."""


def screen_svg(app: App[None]) -> str:
    paper = app.current_theme.background or "#000000"
    width, height = app.size.width * _WIDTH + 2 * _MARGIN, app.size.height * _HEIGHT + 2 * _MARGIN
    shapes: list[str] = []
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        column = 0
        for segment in strip.simplify():
            shapes += _shapes(segment, _MARGIN + column * _WIDTH, _MARGIN + row * _HEIGHT, paper)
            column += segment.cell_length
    size = f'width="{width}" height="{height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" {_FONT}>',
            f'<rect {size} rx="8" fill="{paper}"/>',
            *sorted(shapes, key=lambda shape: shape.startswith("<text")),
            "</svg>\n",
        ]
    )


def _shapes(segment: Segment, x: int, y: int, paper: str) -> Iterator[str]:
    style, width = segment.style or Style(), segment.cell_length * _WIDTH
    ink, ground = (color.get_truecolor().hex if color else paper for color in (style.color, style.bgcolor))
    if style.reverse:
        ink, ground = ground, ink
    if ground != paper.lower():
        box = f'x="{x}" y="{y}" width="{width}" height="{_HEIGHT}"'
        yield f'<rect {box} fill="{ground}" shape-rendering="crispEdges"/>'
    if text := segment.text.strip():
        indent = segment.text.index(text)
        looks = {
            ' font-weight="bold"': style.bold,
            ' font-style="italic"': style.italic,
            ' text-decoration="underline"': style.underline,
        }
        place = f'x="{x + indent * _WIDTH}" y="{y + _BASELINE}"'
        length = f'textLength="{Segment(text).cell_length * _WIDTH}"'
        look = "".join(attribute for attribute, wanted in looks.items() if wanted)
        words = escape(text, quote=False).replace(" ", "\N{NO-BREAK SPACE}")
        yield f'<text {place} {length} fill="{ink}"{look}>{words}</text>'
