"""The share of ordinary prose that the spelling check underlines, through the app's own process.

    python -m benchmarks.spelling es=niebla.txt fr=bel-ami.txt [--word-lists] [--show 20]

Each text is UTF-8. Names are set aside: those underlined words that have a capital inside a sentence, and
are never in lower case. German gives every noun a capital, so there a name must also occur five times.
"""

import argparse
import asyncio
import re
import sys
import time
from collections import Counter
from pathlib import Path

from journal_tui.journal.writing import dictionaries
from journal_tui.prose.spelling import parts_of, words_to_check
from journal_tui.prose.words import count_words
from journal_tui.ui.features.spelling.link import SpellingProcess

LIMIT = 0.02


async def measure(language: str, path: Path, show: int) -> float:
    text = path.read_text(encoding="utf-8")
    words = Counter(word for line in text.splitlines() for *_, word in words_to_check(line))
    link, start = SpellingProcess(language), time.perf_counter()
    try:
        await link.unknown([])
        loaded = time.perf_counter() - start
        unknown = await link.unknown(list(words))
    finally:
        link.close()
    underlined: Counter[str] = Counter()
    for word, parts in unknown.items():
        underlined.update({part: words[word] for *_, part in parts_of(word) if part in parts})
    inside = set(re.findall(r"(?:(?<=[\w,] )|(?<=\w['’-]))\w+", text))
    others: Counter[str] = Counter()
    for word, times in underlined.items():
        bare = re.split("['’]", word)[-1]
        is_name = bare[0].isupper() and bare in inside and bare.lower() not in inside
        if not is_name or (language.startswith("de") and times < 5):
            others[word] = times
    total = count_words(text)
    share = others.total() / total
    print(
        f"{language:8}{path.name:28}{total:8,} words {share:7.2%} underlined, "
        f"{underlined.total() / total:6.2%} with names; {link.sources.summary} loaded in {loaded:.2f} s"
    )
    if show:
        print("      " + " ".join(f"{word}×{times}" for word, times in others.most_common(show)))
    return share


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("texts", nargs="+", metavar="LANGUAGE=FILE")
    parser.add_argument("--word-lists", action="store_true", help="as if no dictionary were installed")
    parser.add_argument(
        "--show", type=int, default=0, help="list this many of the commonest underlined words"
    )
    arguments = parser.parse_args()
    if arguments.word_lists:
        dictionaries.has_hunspell = lambda: False
    pairs = [text.partition("=")[::2] for text in arguments.texts]
    shares = [asyncio.run(measure(language, Path(name), arguments.show)) for language, name in pairs]
    return int(max(shares) >= LIMIT and not arguments.word_lists)


if __name__ == "__main__":
    sys.exit(main())
