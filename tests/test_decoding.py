import codecs
import random

import pytest

from journal_tui.decoding import decode_text
from journal_tui.errors import Refusal

TEXT = "“Éowyn,” he said — for €5.\n\nSøren left.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding", "guessed"),
    [
        (b"", "utf-8", False),
        (codecs.BOM_UTF8, "utf-8", False),
        (codecs.BOM_UTF16_LE, "utf-16-le", False),
        (codecs.BOM_UTF16_BE, "utf-16-be", False),
        (codecs.BOM_UTF32_LE, "utf-32-le", False),
        (b"", "utf-16-le", True),
        (b"", "utf-16-be", True),
        (b"", "cp1252", True),
    ],
)
def test_every_way_of_saving_gives_the_same_text(mark, encoding, guessed, line_end):
    decoded = decode_text(mark + TEXT.replace("\n", line_end).encode(encoding), "a.md")
    assert (decoded.text, decoded.guessed) == (TEXT, guessed)


def test_a_named_encoding_settles_it():
    assert decode_text("Привет".encode("cp1251"), "a.md", "cp1251") == ("Привет", "cp1251", False)


@pytest.mark.parametrize(("encoding", "message"), [("utf-8", "not valid utf-8"), ("hex", "no encoding")])
def test_a_wrong_encoding_is_refused(encoding, message):
    with pytest.raises(Refusal, match=message):
        decode_text(b"caf\xe9", "a.md", encoding)


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n", b"%PDF-1.4\n", bytes(64), bytes(range(256)), b"abc\0defghijk"]
    + [random.Random(seed).randbytes(400) for seed in range(20)],
    ids=len,
)
def test_a_binary_file_is_refused_by_name(data):
    with pytest.raises(Refusal, match=r"map\.md"):
        decode_text(data, "map.md")


def test_one_stray_zero_byte_does_not_make_a_file_binary():
    assert decode_text(b"word " * 40 + b"a\0b", "a.md").text.endswith("word a b")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text", ["Rain\0\nCafe\n!", "Rain\0\nCafé\n!", "Rain\n\0Café!!\n", "Rain\0\nCafé!\n!"]
)
def test_a_stray_zero_beside_a_line_end_does_not_make_a_short_file_utf_16(text, encoding):
    assert decode_text(text.encode(encoding), "a.md").text == text.replace("\0", " ")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["你好\n", "Привет мир\n", "こんにちは\nさようなら\n"])
def test_short_utf_16_in_other_scripts_is_recognised_without_a_mark(text, encoding):
    assert decode_text(text.encode(encoding), "a.md").text == text


PAGES = {
    "cp1252": "Où est la crème ? Noël traversa le barrage à l’aube, près du château.",
    "latin-1": "La señora cruzó el río antes del amanecer. ¿Quién la oyó?",
    "cp1250": "Przeszła przez jaz, zanim młyn się obudził, a woda była tak głośna, że nie słyszała wołania.",
    "iso-8859-2": "Przeszła przez jaz, zanim młyn się obudził, a woda była tak głośna, że nie mógł spać.",
    "windows-1250": "Přešla přes jez dřív, než se mlýn probudil, a voda tak hučela, že mlynáře neslyšela.",
    "cp1254": "Değirmen uyanmadan önce bendi geçti; su öyle gürültülüydü ki çağrıyı işitmedi.",
    "mac-roman": "Sie überquerte das Wehr, bevor die Mühle erwachte, und hörte den Müller nicht. „Schön.“",
    "cp1251": "Она перешла плотину раньше, чем проснулась мельница, и не услышала, как её зовёт мельник.",
    "koi8-r": "Она перешла плотину раньше, чем проснулась мельница, и не услышала, как ее зовет мельник.",
    "cp866": "Она перешла плотину раньше, чем проснулась мельница, и не услышала, как ее зовет мельник.",
    "cp1253": "Πέρασε το φράγμα πριν ξυπνήσει ο μύλος, και το νερό ήταν τόσο δυνατό που δεν άκουσε.",
    "shift-jis": "彼女は水車小屋が目を覚ます前に堰を渡った。水の音が大きくて、粉屋の呼ぶ声は聞こえなかった。",
    "gbk": "她在磨坊醒来之前就过了水坝。水声太大，她没有听见磨坊主在门口叫她，也没有看见那盏灯。",
    "big5": "她在磨坊醒來之前就過了水壩。水聲太大，她沒有聽見磨坊主在門口叫她，也沒有看見那盞燈。",
    "euc-kr": "방앗간이 깨어나기 전에 둑을 건넜다. 물소리가 너무 커서 주인이 부르는 소리를 듣지 못했다.",
}


@pytest.mark.parametrize("page", PAGES)
def test_common_code_pages_are_recognised(page):
    decoded = decode_text(PAGES[page].encode(page), "a.txt")
    assert (decoded.text, decoded.guessed) == (PAGES[page], True)


@pytest.mark.parametrize(
    "text", ["The naïve señor met Søren. " + "They talked of the tides. " * 30, "£5 – “so”", "Café"]
)
def test_english_with_a_few_borrowed_letters_is_western(text):
    assert decode_text(text.encode("cp1252"), "a.txt").text == text
