import pytest

from journal_tui.prose.spelling import words_to_check
from journal_tui.ui.features.spelling.child import Speller
from journal_tui.ui.features.spelling.link import SpellingProcess


@pytest.fixture(scope="module")
def english():
    return Speller("en", True, [])


def test_british_spellings_possessives_and_other_scripts_pass(english):
    text = (
        "colour neighbours favourite realised organisation analyse centre centred theatres defence travelled "
        "marvellous fulfil skilful catalogue judgement greyish mouldy ploughed manoeuvre manoeuvring cosy "
        "pyjamas moustache jewellery learnt lantern’s didn’t she'd café 你好 Привет"
    )
    assert [word for word in text.split() if not english.knows(word)] == []


def test_slips_are_caught_and_the_likeliest_word_comes_first(english):
    slips = {"teh": "the", "wierd": "weird", "recieve": "receive", "untill": "until", "tomorow": "tomorrow"}
    assert not any(map(english.knows, [*slips, "wourd", "sise", "colourr"]))
    assert {slip: english.suggest(slip)[0] for slip in slips} == slips
    assert "necessary" in english.suggest("neccesary")
    assert "a lot" in english.suggest("alot")


def test_what_is_not_prose_is_not_checked():
    text = "_Tess’s_ half-moon 2d6 d20 3rd XP `kode` [[Lnk]] [^aa] <sup> https://exmple.org/zz 'quoted'"
    assert [word for *_, word in words_to_check(text)] == ["Tess’s", "half-moon", "quoted"]
    assert list(words_to_check("/duel Morgn")) == []


async def test_the_process_speaks_its_language_comes_back_and_ends_with_its_input():
    link = SpellingProcess("es")
    try:
        assert await link.unknown(["campana", "weird"]) == {"weird": ["weird"]}
        link.process.kill()
        assert await link.unknown(["niño", "xyzzy"]) == {"xyzzy": ["xyzzy"]}
        link.process.stdin.close()
        assert link.process.wait(10) == 0
    finally:
        link.close()
