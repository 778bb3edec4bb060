import pytest


@pytest.fixture
def bell(cli):
    cli("new", "Bell", "--rules", "freeform")
    cli(
        "write",
        "Bell",
        stdin="Day 1 dawned.\n\nDay 2 was wet.\nDay 20 was (worse).\n\nNight fell.\n\nNight ended.",
    )
    return cli


def test_a_split_prints_the_new_chapters_id_and_the_trash_takes_it(bell):
    chapter = bell("chapter", "split", "Bell", "Two", "--before", "Day 2").out.split()[-1]
    assert bell("export", "Bell", "--chapter", "Chapter 1").out.endswith("\n\nDay 1 dawned.\n")
    assert "\n\nDay 2 was wet.\nDay 20" in bell("export", "Bell", "--chapter", chapter).out
    bell("chapter", "trash", "Bell", chapter)
    assert "Night" not in bell("export", "Bell").out
    assert "at least one chapter" in bell("chapter", "trash", "Bell", "Chapter 1", code=1).err
    bell("undo", "Bell")
    assert "Night ended." in bell("export", "Bell").out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Night", "2 paragraphs"),
        ("was wet", "No paragraph"),
        ("Day 1", "nothing would be left"),
        (" ", "first words"),
        ("(", "No paragraph"),
    ],
)
def test_a_split_needs_one_place(bell, text, cause):
    assert cause in bell("chapter", "split", "Bell", "Two", "--before", text, code=1).err
