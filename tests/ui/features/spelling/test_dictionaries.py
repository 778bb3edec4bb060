"""With tiny dictionaries of our own, so that none need be installed."""

import pytest

from journal_tui.journal.folding import Spot
from journal_tui.journal.language import set_language
from journal_tui.journal.play.sheets import add_person
from journal_tui.journal.writing import dictionaries
from journal_tui.journal.writing.dictionaries import Installed
from journal_tui.paths import config_folder
from journal_tui.prose.spelling import words_to_check
from journal_tui.ui.features.spelling.child import Speller
from tests.support.app import running

pytest.importorskip("hunspell")

PLURAL = "TRY aeiouéńłkt\nSFX S Y 1\nSFX S 0 s .\n"


def write(path, words="word", rules="", encoding="UTF-8", named=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".aff").write_bytes(f"SET {named or encoding}\n{rules}".encode(encoding))
    path.write_bytes("\n".join([str(len(words.split())), *words.split(), ""]).encode(encoding))
    return path


def underlined(speller, text):
    return [part for *_, word in words_to_check(text) for part in speller.wrong_parts(word)]


@pytest.mark.parametrize(
    ("language", "words", "text", "wrong"),
    [
        ("es", "niño/S vestir dónde", "Niños, ¿dónde? vestirla donde ninos", "donde ninos"),
        (
            "fr",
            "cœur étang à a dit il vis-à-vis aujourd'hui",
            "Jusqu’à l'étang, a-t-il dit, cœur vis-à-vis aujourd’hui l'etang dit-ill l'cœur e\u0301tang",
            "l'etang ill l'cœur",
        ),
        ("it", "ombra è po' più", "Cos'è quell'ombra po' piú quell'onbra", "quell'onbra"),
        ("de", "geht dass Haus usw. kam", "geht's gehts zurückkam daß haus Haus usw. Ha\xadus", "daß haus"),
        ("de-1901", "geht dass", "geht's daß das", "das"),
        ("de-CH", "Straße", "Strasse Strase", "Strase"),
        ("ru", "замок кое-как", "за\u0301мок кое-как замк merci 東京", "замк"),
        ("hi", "किताब", "किताब कीताब", "कीताब"),
        ("th", "น้ำ", "ฉันดื่มน้ำ", ""),
    ],
)
def test_what_is_underlined(tmp_path, language, words, text, wrong):
    speller = Speller(language, False, [str(write(tmp_path / "x.dic", words, PLURAL))])
    assert underlined(speller, text) == wrong.split()


@pytest.mark.parametrize(
    ("encoding", "named", "right", "slip"),
    [("ISO8859-2", None, "koń", "koñ"), ("cp1251", "microsoft-cp1251", "конь", "коньь")],
)
def test_old_encodings(tmp_path, encoding, named, right, slip):
    path = write(tmp_path / "słowa" / "x.dic", right, "", encoding, named)
    speller = Speller("xx", False, [str(path)])
    assert underlined(speller, f"{right} {slip}") == [slip]
    assert speller.suggest(slip) == [right]


def test_a_british_dictionary_alone_leaves_american_right(tmp_path):
    path = str(write(tmp_path / "en_GB.dic", "zorvathise"))
    assert underlined(Speller("en", True, [path]), "zorvathise color colr") == ["colr"]
    assert underlined(Speller("en-GB", True, [path]), "zorvathise color") == ["color"]


def test_a_damaged_dictionary_gives_way_to_the_word_list(tmp_path):
    path = write(tmp_path / "fr.dic")
    path.write_text("<html>\nNot found\n</html>")
    speller = Speller("fr", True, [str(path)])
    assert speller.unreadable == [str(path)]
    assert underlined(speller, "Jusqu'à l’aube, le cœur de sa sœur, l'etang") == ["l'etang"]


def test_which_dictionary_is_taken(tmp_path, monkeypatch):
    monkeypatch.setattr(dictionaries, "system_folders", lambda: [f"{tmp_path}/a", f"{tmp_path}/o*/dict-*/**"])
    for name in [
        "a/es_AR",
        "a/es_ES",
        "a/en_GB",
        "a/pt_BR",
        "a/pt_PT",
        "a/it_IT",
        "o7/dict-de/x/de_DE_frami",
    ]:
        write(tmp_path / f"{name}.dic")
    (tmp_path / "a/pl_PL.dic").touch()
    for name in ["Italian", "dictionaries/nl/index"]:
        write(config_folder() / f"{name}.dic")
    installed = Installed()
    taken = {
        "es": "es_ES",
        "es-AR": "es_AR",
        "de-AT": "de_DE_frami",
        "en": "en_GB",
        "en-US": "",
        "en-NZ": "en_GB",
        "pt": "pt_PT pt_BR",
        "pt-BR": "pt_BR",
        "it": "Italian",
        "nl": "index",
        "pl": "",
    }
    assert {code: " ".join(p.stem for p in installed.sources(code).dictionaries) for code in taken} == taken


async def test_the_way_to_a_dictionary_is_told_once_and_a_new_one_is_found(journal):
    campaign = journal.create("Dzwon", "freeform")
    add_person(campaign, Spot(campaign.chapter().id), "Artagnan")
    async with running(journal, campaign) as writer:
        await writer.type("koń-kot kotts d’Artagnan koń-kto ")
        await writer.command("language of this")
        await writer.type("spanish\n")
        await writer.press("f7")
        await writer.until(lambda: "Spelling: " in writer.screen)
        await writer.press("escape")
        assert "With no Spanish dictionary" in writer.screen
        await writer.press("escape")
        assert "With no Spanish dictionary" not in writer.screen
    async with running(journal, campaign) as writer:
        await writer.press("f7")
        await writer.until(lambda: "Spelling: " in writer.screen)
        await writer.press("escape")
        assert "With no Spanish dictionary" not in writer.screen
        set_language(campaign, "pl")
        writer.desk.reload()
        await writer.press("f7")
        await writer.until(lambda: "spelling isn't checked" in writer.screen)
        write(config_folder() / "pl_PL.dic", "koń kot/S", PLURAL)
        await writer.press("home", "f7")
        await writer.until(lambda: "Spelling: kotts · 1 more" in writer.screen)
        await writer.press("enter")
        await writer.until(lambda: "Spelling: kto" in writer.screen)
        await writer.press("enter")
        assert writer.desk.document.current_line() == "koń-kot kots d’Artagnan koń-kot "
        assert "dictionary" not in writer.screen
