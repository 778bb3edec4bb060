"""Times importing a novel and exporting it, through the real command, at two sizes.

    python -m benchmarks.import_export

Exits with 1 if a target is missed. It reads each child's peak memory, so it needs Linux or macOS.
"""

import os
import random
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from benchmarks.bytecode import compile_the_package

SIZES = (100_000, 1_000_000)
CHAPTER_WORDS, PARAGRAPH_WORDS = 2500, 50
MOST_SECONDS = {
    "import a folder": 4,
    "import one file": 4,
    "import wrapped": 4,
    "import docx": 4,
    "export md": 2,
}
MOST_MEGABYTES, MOST_GROWTH = 300, 12
OTHER_FORMATS = ("html", "epub", "docx", "bbcode", "json")
VOCABULARY = (
    "the bell rang nine and Tess counted every stair *twice* before Morgan woke, “Who’s there?” Éowyn said."
)


def write_novel(folder: Path, words: int) -> None:
    chance, vocabulary = random.Random(words), VOCABULARY.split()
    (folder / "chapters").mkdir()
    with (
        (folder / "novel.md").open("w", encoding="utf-8") as novel,
        (folder / "wrapped.txt").open("w", encoding="cp1252") as wrapped,
    ):
        for number in range(1, words // CHAPTER_WORDS + 1):
            count = CHAPTER_WORDS // PARAGRAPH_WORDS
            paragraphs = [" ".join(chance.choices(vocabulary, k=PARAGRAPH_WORDS)) for _ in range(count)]
            text = "\n\n".join([f"# Chapter {number}", *paragraphs, ""])
            (folder / "chapters" / f"{number}.md").write_text(text, encoding="utf-8")
            novel.write(text)
            wrapped.write("\n\n".join([f"Chapter {number}", *map(textwrap.fill, paragraphs), ""]))


def run(folder: Path, *arguments: str) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    command = [
        sys.executable,
        "-c",
        "from journal_tui.cli import main; main()",
        "--db",
        "journal.db",
        *arguments,
    ]
    home = os.environ | {"JOURNAL_TUI_HOME": str(folder)}
    start = time.perf_counter()
    child = subprocess.Popen(command, cwd=folder, env=home, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"journal-tui {' '.join(arguments)} failed.")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure(words: int) -> dict[str, tuple[float, float]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_novel(folder, words)
        found = {
            "import a folder": run(folder, "import", "Folder", "chapters"),
            "import one file": run(folder, "import", "File", "novel.md"),
            "import wrapped": run(folder, "import", "Wrapped", "wrapped.txt"),
        }
        for kind in ("md", *OTHER_FORMATS):
            found[f"export {kind}"] = run(
                folder, "export", "Folder", "--format", kind, "--out", f"out.{kind}"
            )
        found["import docx"] = run(folder, "import", "Word", "out.docx")
        found["restore json"] = run(folder, "import", "Twin", "out.json")
        found["sync json"] = run(folder, "import", "Twin", "out.json")
        return found


def main() -> int:
    small, large = map(measure, SIZES)
    print(f"{'':18}{SIZES[0]:>10,}{SIZES[1]:>12,}{'growth':>9}{'memory':>10}")
    missed = False
    for task, (seconds, megabytes) in large.items():
        growth = seconds / small[task][0]
        miss = task in MOST_SECONDS and (
            seconds > MOST_SECONDS[task] or megabytes > MOST_MEGABYTES or growth > MOST_GROWTH
        )
        missed |= miss
        row = f"{task:18}{small[task][0]:>8.2f} s{seconds:>10.2f} s{growth:>8.1f}x{megabytes:>7.0f} MB"
        print(row + "  MISSED" * miss)
    return int(missed)


if __name__ == "__main__":
    compile_the_package()
    sys.exit(main())
