"""The commands. They call the same use cases as the app, and never import Textual."""

import sys


def main() -> None:
    from journal_tui.cli.root import run

    sys.exit(run(sys.argv[1:]))
