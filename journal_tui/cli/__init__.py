"""The commands. They call the same use cases as the app, and never import Textual."""

import gc
import sys


def main() -> None:
    gc.set_threshold(200_000)  # starting up makes many objects and no garbage; the app sets it back
    from journal_tui.cli.root import run

    code = run(sys.argv[1:])
    gc.freeze()  # or Python searches every object for garbage as it exits
    sys.exit(code)
