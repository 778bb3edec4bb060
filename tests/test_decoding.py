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
