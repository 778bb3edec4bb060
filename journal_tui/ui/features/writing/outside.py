"""Handing the terminal to the writer's own editor."""

import os
import shlex
import shutil
import subprocess
from contextlib import nullcontext
from pathlib import Path

from journal_tui.errors import Refusal
from journal_tui.files import reason
from journal_tui.ui.shell.shell import Shell

_FALLBACKS = ("nano", "notepad")  # those that anyone can find the way out of


def editor_command(chosen: str) -> list[str]:
    named = (chosen, os.environ.get("VISUAL", ""), os.environ.get("EDITOR", ""))
    line = next((each.strip() for each in named if each.strip()), "")
    line = line or next(filter(shutil.which, _FALLBACKS), "")
    if not line:
        raise Refusal("No editor is set: name one in Settings, or in $VISUAL or $EDITOR.")
    try:
        words = [line] if shutil.which(line) else shlex.split(line, posix=os.name != "nt")
    except ValueError:
        raise Refusal(f"The editor's command “{line}” has an unclosed quote.") from None
    if os.name == "nt":  # where backslashes must stay, and so the quotes do too
        words = [word[1:-1] if word[0] == word[-1] == '"' else word for word in words]
    program = shutil.which(str(Path(words[0]).expanduser()))
    if program is None:
        raise Refusal(f"The editor “{words[0]}” was not found.")
    return [program, *words[1:]]


def run_editor(shell: Shell, path: Path) -> bool:
    """Waits for it to end, and says whether it ended well."""
    command = editor_command(shell.preferences.editor)
    with nullcontext() if shell.app.is_headless else shell.app.suspend():
        try:
            return subprocess.run([*command, str(path.absolute())], check=False).returncode == 0
        except OSError as error:  # caught in here, or the app would never get the terminal back
            trouble = reason(error)
    raise Refusal(f"The editor “{command[0]}” could not be started: {trouble}.")
