import random
import sys

import pytest

from journal_tui.ui.terminal.input_parser import PhraseParser

PHRASE = "吾輩は猫である。 名前はまだ無い😀"


def committed(text):
    """As the kitty protocol reports text that no key made."""
    return "\x1b[0;;" + ":".join(str(ord(character)) for character in text) + "u"


@pytest.mark.parametrize("seed", range(20))
def test_a_phrase_arrives_whole_wherever_the_reads_cut_it(seed):
    dice, parser, keys = random.Random(seed), PhraseParser(), []
    phrase = (PHRASE * 40)[: dice.randint(1, 600)]
    waiting = f"\x1b[97;;97u{committed(phrase)}\x1b[114;5u1:2;3:4{committed('あい')}"
    while waiting:
        size = dice.choice((1, 2, 3, 7, 40, 4096))
        keys += parser.feed(waiting[:size])
        waiting = waiting[size:]
    assert [key.character or key.key for key in keys] == ["a", *phrase, "ctrl+r", *"1:2;3:4あい"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no termios, and its Python no pty")
def test_a_long_phrase_reaches_the_chapter_in_a_real_terminal(cli):
    from benchmarks import durability
    from benchmarks.terminal import Terminal

    durability.prepare(cli.path)
    with Terminal(durability.command(cli.path), 160, 30) as terminal:
        terminal.wait_for("Cunning", 90)
        terminal.send(committed(PHRASE * 50) + "\x1b[45;6uThe end.")
        terminal.wait_for("The end.", 90)
    story = cli("export", durability.CAMPAIGN).out
    assert PHRASE * 50 + "\n\n* * *\n\nThe end." in story
