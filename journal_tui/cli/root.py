"""`journal-tui` itself: the global options, the table of commands, and the exit codes."""

import errno
import io
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from journal_tui.cli.common import Session, echo
from journal_tui.errors import JournalError

COMMANDS = {
    "open": "launch:open_",
    "demo": "launch:demo",
    "list": "campaigns:list_",
    "new": "campaigns:new",
    "language": "campaigns:language",
    "character": "cast:character",
    "chapter": "writing:chapter",
    "outline": "outline:outline",
    "timeline": "story_time:timeline",
    "calendar": "story_time:calendar",
    "write": "writing:write",
    "page": "notebook:page",
    "picture": "pictures:picture",
    "moves": "playing:moves",
    "play": "playing:play",
    "adjust": "cast:adjust",
    "undo": "playing:undo",
    "redo": "playing:redo",
    "show": "showing:show",
    "export": "export:export",
    "import": "importing:import_",
    "sync": "syncing:sync",
    "join": "syncing:join",
    "inbox": "syncing:inbox",
    "search": "search:search",
    "map": "relationships:map_",
    "conflicts": "conflicts:conflicts",
    "check": "check:check",
    "backup": "backups:backup",
    "restore": "backups:restore",
    "roll": "roll:roll",
    "rules": "rules:rules",
    "table": "tables:table",
    "simulate": "simulate:simulate",
    "completion": "completion:completion",
}
"""Each is imported only when it is run, to keep start-up short."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Each with its whole first sentence, which click would cut to fit one line."""
        commands = {name: self.get_command(ctx, name) for name in COMMANDS}
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, each.get_short_help_str(200)) for name, each in commands.items() if each]
            )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"journal_tui.cli.{module}"), name)
        return command


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option(
    "--db",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The journal file. By default $JOURNAL_TUI_DB, or one in your data folder.",
)
@click.version_option(package_name="journal-tui")
@click.pass_context
def root(context: click.Context, db: Path | None) -> None:
    """A journal for stories played with dice. Without a command, opens the app.

    \b
    Examples:
      journal-tui demo
      journal-tui new "The Ninth Bell" --rules boarbristle
      journal-tui export "The Ninth Bell" --out story.md
    """
    context.obj = context.with_resource(Session(db))
    if context.invoked_subcommand is None:
        from journal_tui.cli.launch import run_app

        run_app(context.obj)


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def run(arguments: list[str]) -> int:
    """Runs a command and returns its exit code. No one ever sees a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Into a pipe or a file go the same bytes on every system.
            encoding, newline = (stream.encoding, None) if stream.isatty() else ("utf-8", "\n")
            stream.reconfigure(encoding=encoding, errors="replace", newline=newline)
    try:
        if (shell := os.environ.get("_JOURNAL_TUI_COMPLETE")) in ("bash", "zsh", "fish"):
            from journal_tui.cli.shells import answer

            sys.stdout.buffer.write(answer(root, shell, *arguments).encode(errors="replace"))
            return 0
        code = root.main(arguments, prog_name="journal-tui", standalone_mode=False)
        sys.stdout.flush()
        return code if isinstance(code, int) else 0
    except click.ClickException as usage:
        shown = io.StringIO()
        usage.show(shown)  # it may quote an argument as it was given
        echo(shown.getvalue().removesuffix("\n"), err=True)
        return usage.exit_code
    except click.Abort:
        return 130
    except JournalError as error:
        message = str(error)
    except OSError as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
            return 1
        message = f"{error.filename or 'A file'} could not be used: {error.strerror or error}."
    except Exception as bug:
        from journal_tui.crashes import report

        message = report(bug)
    echo(message, err=True)
    return 1
