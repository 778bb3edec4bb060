"""Our modules are timed from bytecode, as an installed copy and the libraries beside it are."""

import compileall
from pathlib import Path

import journal_tui


def compile_the_package() -> None:
    """With PYTHONDONTWRITEBYTECODE set, a checkout would otherwise be compiled afresh at every start."""
    compileall.compile_dir(Path(journal_tui.__file__).parent, quiet=1)
