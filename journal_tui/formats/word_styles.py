"""The page and the named styles of a standard manuscript: 12-point Times, double-spaced, inch margins."""

from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor

_CENTER, _RIGHT = WD_ALIGN_PARAGRAPH.CENTER, WD_ALIGN_PARAGRAPH.RIGHT
_HALF_INCH = Inches(0.5)
_INSET = {"left_indent": _HALF_INCH, "right_indent": _HALF_INCH, "space_after": Pt(12)}
_SET_OFF = {**_INSET, "left_indent": Inches(1), "line_spacing": 2, "space_before": Pt(6)}
"""Further in than a paragraph's first line, or a short one would pass for dialogue."""
_CHAPTER = {"alignment": _CENTER, "page_break_before": True, "space_before": Pt(108), "space_after": Pt(36)}
_SUBHEAD = {"space_before": Pt(12), "space_after": Pt(12)}

# Name: (font, paragraph format).
_PARAGRAPHS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "Normal": ({}, {"space_after": 0, "line_spacing": 1, "widow_control": True}),
    "Body Text": ({}, {"line_spacing": 2, "first_line_indent": _HALF_INCH, "space_after": 0}),
    "Title": ({"size": Pt(20)}, {"alignment": _CENTER, "space_before": Pt(216), "space_after": Pt(24)}),
    "Subtitle": ({"italic": False}, {"alignment": _CENTER, "space_after": Pt(24)}),
    "Byline": ({}, {"alignment": _CENTER, "space_after": Pt(24)}),
    "Dedication": ({"italic": True}, {**_INSET, "alignment": _CENTER, "line_spacing": 2}),
    "Word Count": ({}, {"alignment": _RIGHT}),
    "Header": ({}, {"alignment": _RIGHT}),
    "Part": ({"size": Pt(18), "bold": True}, {**_CHAPTER, "space_before": Pt(216)}),
    "Heading 1": ({"size": Pt(14), "bold": True}, _CHAPTER),
    **{f"Heading {level}": ({"bold": level < 4, "italic": level > 2}, _SUBHEAD) for level in range(2, 7)},
    "Scene Break": ({}, {"alignment": _CENTER, "line_spacing": 2, "keep_with_next": True}),
    "Quote": ({"italic": False}, _SET_OFF),
    "Verse": ({}, {**_SET_OFF, "line_spacing": 1.5, "keep_together": True}),
    "Figure": ({}, {"alignment": _CENTER, "space_before": Pt(12), "space_after": Pt(6)}),
    "Caption": ({"size": Pt(10), "italic": True}, {"alignment": _CENTER, "space_after": Pt(18)}),
    "Footnote Text": ({"size": Pt(10)}, {"space_before": Pt(4)}),
    "List Bullet": ({}, {"line_spacing": 2}),
    "List Bullet 2": ({}, {"line_spacing": 2}),
    "Roll": ({"size": Pt(10)}, {**_INSET, "keep_together": True}),
    "Preformatted": ({"size": Pt(10), "name": "Courier New"}, _INSET),
}
IN_ITALICS = {name.replace(" ", "") for name, (font, _) in _PARAGRAPHS.items() if font.get("italic")}
"""The ids of the styles in which a stressed word is upright."""


def new_manuscript(language: str) -> Document:
    document = docx.Document()
    page = document.sections[0]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Inches(1)
    page.different_first_page_header_footer = True
    for name, (font, layout) in _PARAGRAPHS.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Normal"]
        style = document.styles[name]
        for themed in ("w:rPr", "w:pBdr"):  # the template's blue, ruled, sans-serif look
            for element in list(style.element.iter(qn(themed))):
                element.getparent().remove(element)
        style.font.color.rgb = RGBColor(0, 0, 0)
        for key, value in {"name": "Times New Roman", "size": Pt(12), **font}.items():
            setattr(style.font, key, value)
        for key, value in layout.items():
            setattr(style.paragraph_format, key, value)
    document.styles.add_style("Footnote Reference", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    proofing = OxmlElement("w:lang", {qn("w:val"): language})
    document.styles["Normal"].element.get_or_add_rPr().append(proofing)
    return document
