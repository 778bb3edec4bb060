"""Markdown and plain text from elsewhere, in the dialect."""

import re

from journal_tui.formats.reading.dashes import surely_lists, with_dialogue
from journal_tui.formats.reading.html_markup import from_html
from journal_tui.formats.reading.intake import FileIntake
from journal_tui.formats.reading.link_markup import with_links_in_place, with_pictures_taken
from journal_tui.formats.reading.masking import Mask
from journal_tui.formats.reading.obsidian_markup import from_obsidian, properties_as_notes
from journal_tui.formats.reading.ornaments import is_ornament, is_rule
from journal_tui.formats.reading.unwrapping import unwrapped, without_paragraph_indents
from journal_tui.prose.scene_marks import SCENE_BREAK

_UNDERLINED = re.compile(
    r"(?<![^\n])(?<![^\n]\n)[ \t]*([^\s#>|=*+\0-][^\n]{0,100})\n[ \t]*(={3,}|-{3,})[ \t]*$", re.M
)
_HEADING_ATTRIBUTES = re.compile(r"^(#{1,6} .*\S) +\{(?:[#.][\w-]+ ?|-)+\}$", re.M)
_PANDOC_TITLE = re.compile(r"% .+\n(?:%(?: .*)?\n){0,2}(?=\n)")
_UNUSED_LINK = re.compile(r"^\[(?://|comment|_)?\]: *(?:#|<>) +[(\"'](.*)[)\"'] *$", re.M)
"""How people write a comment where HTML isn't allowed."""
_SHORT_LINE = re.compile(r"^[ \t]*([^\w\s\0][^\n]{0,79}|[oO0xX][^\n]{2,12})$", re.M)


def tidy_story(text: str, file: FileIntake) -> str:
    if block := _PANDOC_TITLE.match(text):
        facts = zip(("Title", "Author", "Date"), block[0].split("\n"), strict=False)
        text = "".join(f"{key}: {line[2:]}\n" for key, line in facts if line[2:]) + text[block.end() :]
    mask = Mask()
    text = mask.lifted(without_paragraph_indents(unwrapped(mask.over_blocks(text), file), file))
    mask = Mask()
    text = properties_as_notes(_translated(text, file, mask), mask)
    text = with_dialogue(_with_scene_breaks(_with_headings(text), file), file.guess)
    if file.answers.get("dialogue") is False:
        text = surely_lists(text)
    return _finished(text, file, mask)


def tidy_note(text: str, file: FileIntake) -> str:
    """A page of the notebook isn't a story, so nothing is guessed about its lines."""
    mask = Mask()
    return _finished(_translated(text, file, mask), file, mask)


def with_pictures(text: str, file: FileIntake) -> str:
    """For text that is in the dialect already."""
    mask = Mask()
    return mask.lifted(with_pictures_taken(mask.over_all(text, False), file)) if "![" in text else text


def _translated(text: str, file: FileIntake, mask: Mask) -> str:
    text = from_html(mask.over_all(text, comments_to_notes=True), mask, file.line_break)
    text = _UNUSED_LINK.sub(lambda comment: mask.note(comment[1]), text) if "]:" in text else text
    return with_pictures_taken(with_links_in_place(from_obsidian(text, mask)), file)


def _finished(text: str, file: FileIntake, mask: Mask) -> str:
    if mask.notes_made:
        file.remark("comments, and markup that is not for readers, became %%notes%%")
    return mask.lifted(text)


def _with_headings(text: str) -> str:
    """Hyphens under a line may be a scene break, so they make a heading only of what looks like one."""

    def heading(found: re.Match[str]) -> str:
        title, rule = found[1].strip(), found[2]
        if rule[0] == "=":
            return f"# {title}"
        fitted = len(rule) > 3 and abs(len(rule) - len(title)) < 3
        return f"## {title}" if (fitted or "\n===" in text) and title[-1] not in '.,:"”' else found[0]

    text = _UNDERLINED.sub(heading, text) if "===" in text or "----" in text else text
    return _HEADING_ATTRIBUTES.sub(r"\1", text) if " {" in text else text


def _with_scene_breaks(text: str, file: FileIntake) -> str:
    def line(found: re.Match[str]) -> str:
        signs = found[1].strip()
        if signs.startswith(("> ", "- ")) and len(signs) < 4:
            return found[0]
        plain = signs.replace("\\", "")  # as word processors write theirs
        is_break = (is_rule(plain) and plain != signs and len(plain) > 2) or is_ornament(plain)
        return SCENE_BREAK if is_break and file.guess("ornaments", True, plain) else found[0]

    return _SHORT_LINE.sub(line, text)
