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
