"""What keeps the writer company while they type: counts, spelling, notices, and hints for `/move` lines."""

from pathlib import Path

from journal_tui.paths import data_folder
from journal_tui.prose.tape import runs_in
from journal_tui.prose.words import count_words
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.rows import Span, bar

GOALS = "goals"
"""The campaign's setting with its "daily" and "campaign" goals, in words."""
_SETTINGS = "settings"
_SPELLING_DELAY = 1.5
_HINT_DELAY = 0.03
_ROOM_FOR_A_BAR = 100


def start(desk: Desk) -> None:
    for aid in (_show_counts, _start_spelling, _hint_at_moves, _mention_mistakes, mention_leftovers):
        aid(desk)
    desk.preference_hooks.append(lambda: _mention_mistakes(desk))
    desk.key_hooks.append(lambda key, _character: _put_away(desk, key))


def editing_folder(desk: Desk) -> Path:
    """Where chapters lie while the writer's own editor has them."""
    return data_folder() / "editing" / desk.campaign.row.uid


def mention_leftovers(desk: Desk) -> None:
    left = any(editing_folder(desk).glob("*/*.md"))
    text = f"A chapter is still with your editor. {desk.app.key_for('outside_editor')} brings it back."
    _notice(desk, "outside editor", text * left)


def _mention_mistakes(desk: Desk) -> None:
    _notice(desk, _SETTINGS, desk.app.preferences.first_mistake())


def _notice(desk: Desk, name: str, text: str) -> None:
    notices = desk.panes.notices
    if text:
        notices[name] = text, "warning"
    elif name in notices:
        del notices[name]
    desk.panes.redraw_top()


def _show_counts(desk: Desk) -> None:
    panes, usual = desk.panes, desk.panes.counts

    def counts() -> list[Span]:
        document, goal = desk.document, desk.campaign.settings.get(GOALS, {}).get("daily", 0)
        spans = usual()
        if goal:
            reached = panes.words_today >= goal
            look = "good" if reached else "quiet"
            spans = [
                (f"{document.words:,} words · ", "quiet"),
                (f"{panes.words_today:,}/{goal:,} today", look),
            ]
            if reached:
                spans.append((" ✓", look))
            elif desk.app.size.width >= _ROOM_FOR_A_BAR:
                spans += [(" ", ""), *bar(panes.words_today, goal, 8)]
        if document.selection():
            selected = sum(map(count_words, runs_in(document.selected_tape())))
            spans = [(f"{selected:,} of ", "accent"), *spans]
        return spans

    panes.counts = counts


def _start_spelling(desk: Desk) -> None:
    """Well after the start, and only where there is a screen to underline on."""

    def check() -> None:
        if desk.app.preferences.spelling and not desk.closed and not desk.app.is_headless:
            from journal_tui.ui.features.spelling.checker import checker_of

            checker_of(desk)

    def menu() -> None:
        if desk.document.on_card:
            desk.app.run_command("card_menu")
        elif desk.app.preferences.spelling:
            desk.app.run_handler("spelling.correcting:correct_clicked_word")

    desk.shell.later(_SPELLING_DELAY, check)
    desk.preference_hooks.append(check)
    desk.editor.on_menu = menu


def _hint_at_moves(desk: Desk) -> None:
    due = False

    def changed() -> None:
        nonlocal due
        if not due and (desk.panes.hints or desk.typed_move()):
            due = True
            desk.shell.later(_HINT_DELAY, show)

    def show() -> None:
        from journal_tui.ui.features.writing.move_hints import hints_for

        nonlocal due
        due = False
        if not desk.closed:
            desk.panes.hints = hints_for(desk)
            if desk.panes.hints:
                desk.shell.clear_message()
            desk.shell.redraw_footer()

    desk.change_hooks.append(changed)


def _put_away(desk: Desk, key: str) -> bool:
    """Esc clears the prompt above the text, and the word about the settings file."""
    if key != "escape" or not (desk.panes.prompt or _SETTINGS in desk.panes.notices):
        return False
    desk.panes.prompt = ""
    _notice(desk, _SETTINGS, "")
    return True
