import pytest

from journal_tui.prose.wrapping import wrap


@pytest.mark.parametrize(
    ("text", "width", "rows"),
    [
        ("", 5, [""]),
        ("one two three", 7, ["one two ", "three"]),
        ("one two ", 7, ["one two ", ""]),
        ("abcdefgh", 3, ["abc", "def", "gh"]),
        ("wait—nothing", 8, ["wait—", "nothing"]),
        ("你好他说。好", 8, ["你好他", "说。好"]),
        ("e\u0301" * 4, 3, ["e\u0301" * 3, "e\u0301"]),
        ("\tab cd", 7, ["\tab ", "cd"]),
    ],
)
def test_wrap(text, width, rows):
    assert [text[start:end] for start, end in wrap(text, width)] == rows
