"""The notebook, and plans."""

from functools import partial

from journal_tui.ui.shell.command import Command

_Staying = partial(Command, in_reference=True)

COMMANDS = (
    _Staying(
        "cast",
        "The cast and the notebook",
        "notebook.listing:show_notebook",
        "ctrl+l",
        "Pages of lore, people, places, factions and things",
        "Notebook",
    ),
    _Staying("new_page", "New page", "notebook.listing:new_page", "", "For lore, rules or plans"),
    _Staying(
        "page",
        "Open the link, name or picture under the cursor",
        "notebook.opening:follow",
        "shift+f2",
        "A [[link]] to nothing makes the page",
    ),
    _Staying(
        "plan", "Plan of this chapter", "notebook.planning:show_plan", "shift+f7", "Its beats and notes"
    ),
    _Staying(
        "beats", "Beats of this chapter", "notebook.planning:edit_beats", "", "Add, tick off and reorder"
    ),
    _Staying("tick_beat", "Tick off the next beat", "notebook.planning:tick_next", "ctrl+f7"),
    Command(
        "plan_chapters",
        "Plan chapters ahead",
        "history.outline:plan_ahead",
        "",
        "Type one after another, in the outline",
    ),
)

LISTENERS = ("notebook.starting:start",)
