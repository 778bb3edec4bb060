"""The outline and the past."""

from journal_tui.ui.shell.command import Command

CHAPTER_COMMANDS = (
    Command(
        "branch",
        "Branch after this chapter",
        "history.reshaping:branch",
        "",
        "A “what if”, with its own sheets",
    ),
    Command(
        "make_main", "Make this branch the main line", "history.reshaping:make_main", "", "The old one stays"
    ),
    Command("split_chapter", "Split the chapter at the cursor", "history.reshaping:split"),
    Command("merge_chapter", "Merge the chapter with the next", "history.reshaping:merge"),
    Command(
        "flashback", "Flashback or dream", "history.reshaping:flashback", "", "Its effects don't flow forward"
    ),
    Command(
        "move_chapter", "Move the chapter elsewhere", "history.reshaping:move", "", "Its branches go with it"
    ),
    Command("chapter_earlier", "Move the chapter earlier", "history.reshaping:move_earlier"),
    Command("chapter_later", "Move the chapter later", "history.reshaping:move_later"),
    Command("insert_chapter", "Insert a chapter after this one", "history.reshaping:insert"),
    Command(
        "begin_part",
        "Begin a part with this chapter",
        "history.parts:begin",
        "",
        "Or rename the one that does",
    ),
    Command("trash_chapter", "Trash the chapter", "history.reshaping:trash"),
)
"""Each takes a chapter after the desk, so the outline offers them too."""

SCENE_COMMANDS = (
    Command(
        "summarise_scene",
        "Summarise the scene",
        "history.scenes:summarise",
        "",
        "For the outline and corkboard",
    ),
    Command("move_scene", "Move the scene elsewhere", "history.scenes:move", "", "Its cards go with it"),
    Command("scene_earlier", "Move the scene earlier", "history.scenes:move_earlier"),
    Command("scene_later", "Move the scene later", "history.scenes:move_later"),
    Command("chapter_at_scene", "Begin a chapter at this scene", "history.scenes:begin_chapter"),
    Command("trash_scene", "Trash the scene", "history.scenes:trash"),
)
"""Likewise, each takes a scene."""

COMMANDS = (
    Command(
        "outline",
        "Outline",
        "history.outline:show_outline",
        "ctrl+o",
        "Every part, chapter, scene and branch",
        "Chapters",
    ),
    Command(
        "corkboard", "Corkboard", "history.outline:show_corkboard", "", "Chapters and scenes as index cards"
    ),
    Command(
        "read_through", "Read straight through", "history.reading:read_through", "", "From this chapter on"
    ),
    Command("next_scene", "Next scene", "history.scenes:next_scene"),
    Command("previous_scene", "Previous scene", "history.scenes:previous_scene"),
    Command(
        "storyline", "Storyline", "history.outline:show_storyline", "", "The chapters from one point of view"
    ),
    Command(
        "card_menu",
        "Change a roll",
        "history.card_menu:show_menu",
        "ctrl+d",
        "Reroll, choose again, move, delete or branch at the card by the cursor",
    ),
    Command("next_problem", "Next conflict or continuity problem", "history.problems:next_problem", "f8"),
    Command("problems", "List continuity problems", "history.problems:list_problems", "", "On every branch"),
    *CHAPTER_COMMANDS,
    *SCENE_COMMANDS,
)
