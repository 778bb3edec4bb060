"""Runs journal-tui from a checkout, in a virtual environment that it makes for itself.

python3 run.py demo      the app; any arguments of journal-tui work
python3 run.py --test    the tests; further arguments go to pytest
python3 run.py --lint    ruff, mypy and the import contracts
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extra: str = "") -> None:
    """Does nothing if this checkout's requirements are installed already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    marker = ENVIRONMENT / f"installed-{extra or 'app'}"
    if marker.exists() and marker.read_text() == wanted:
        return
    print(f"Setting up {ENVIRONMENT} (only needed once)...", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    target = f".[{extra}]" if extra else "."
    call("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target)
    marker.write_text(wanted)


def call(program: str, *arguments: str, folder: Path | None = ROOT) -> None:
    if code := subprocess.call([str(PROGRAMS / program), *arguments], cwd=folder):
        sys.exit(code)


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["--test"]:
        install("test")
        call("python", "-m", "pytest", *(arguments[1:] or ["-q", "-n", "auto", "--maxprocesses", "4"]))
    elif arguments[:1] == ["--lint"]:
        install("lint")
        call("ruff", "check", ".")
        call("ruff", "format", "--check", ".")
        call("mypy")
        call("lint-imports")
    else:
        install()
        if os.name == "posix":  # so that signals reach the app itself
            os.execv(PROGRAMS / "journal-tui", ["journal-tui", *arguments])
        call("journal-tui", *arguments, folder=None)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("journal-tui needs Python 3.11 or later.")
    main(sys.argv[1:])
