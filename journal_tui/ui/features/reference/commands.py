"""The reference, the panes, and going back."""

from functools import partial

from journal_tui.ui.shell.command import Command

_Staying = partial(Command, in_reference=True)

COMMANDS = (
    _Staying(
        "reference",
        "Go to the reference, or back to the chapter",
        "reference.opening:switch",
        "shift+tab",
        "With none open, opens one",
        "Reference",
    ),
    _Staying(
        "choose_reference",
        "Open beside the text",
        "reference.opening:choose",
        "shift+f4",
        "A chapter, page, sheet, table or move's rules, as the reference",
    ),
    _Staying("close_reference", "Close the reference", "reference.opening:close", "ctrl+f4"),
    _Staying(
        "follow_names",
        "Follow the name under the cursor",
        "reference.following:toggle",
        "",
        "The reference shows each one's page",
    ),
    _Staying(
        "swap_reference",
        "Swap the chapter with the reference",
        "reference.opening:swap",
        "",
        "When that is a chapter too",
    ),
    _Staying("reference_up", "Scroll the reference up", "reference.opening:scroll_up", "alt+pageup"),
    _Staying("reference_down", "Scroll the reference down", "reference.opening:scroll_down", "alt+pagedown"),
    _Staying(
        "back", "Go back", "reference.retracing:back", "shift+f5", "To where you were before the last jump"
    ),
    _Staying("forward", "Go forward", "reference.retracing:forward", "shift+f6"),
    _Staying(
        "panes",
        "Hide, show or resize panes",
        "reference.arranging:arrange",
        "shift+f8",
        "The layout is remembered",
    ),
)

LISTENERS = ("reference.starting:start",)
