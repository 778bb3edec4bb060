import contextlib
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from journal_tui.dice.distribution import totals_of
from journal_tui.dice.notation import parse
from journal_tui.errors import Refusal
from journal_tui.formats.tables.reader import read_tables


@pytest.fixture
def read(tmp_path):
    def read(name, content, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_tables(tmp_path / name).tables

    return read


def results(table):
    return [table.text_at(total) for total in totals_of(parse(table.expression()).term)]


def markdown(dice, *rows):
    return f"| {dice} | Result |\n|---|---|\n" + "".join(f"| {roll} | {text} |\n" for roll, text in rows)


SKY = {
    "plain.txt": "Rain, cold\r\n\r\n  Rain, cold \r\nCafé\r\nSun",
    "bullets.md": "- Rain, cold\n- Rain, cold\n- *Café*\n- Sun\n",
    "numbered.txt": "d4\n1-2. Rain, cold\n3. Café\n4) Sun\n",
    "spaced.txt": "1–2 Rain, cold\n3 Café\n4 Sun\n",
    "ones.md": "1. Rain, cold\n1. Rain, cold\n1. Café\n1. Sun\n",
    "header.csv": 'Roll,Result\n1-2,"Rain, cold"\n3,Café\n4,Sun\n,\n',
    "bare.csv": '"1,2","Rain, cold"\n3.0,Café\n4,Sun',
    "european.csv": "sep=;\nMy sky;;\n;;\nd4;Wetter;\n'1-2;Rain, cold;\n3;Café;\n4;Sun;\n",
    "semicolons.csv": "1-2;Rain, cold\n3;Café\n4;Sun\n",
    "bounds.csv": 'Min,Max,Text\n1,2,"Rain, cold"\n3,,Café\n4,4,Sun\n',
    "weights.csv": 'Result,Weight\n"Rain, cold",2\nCafé,1\nSun,1\nTotal,4\n',
    "column.csv": 'Result\n"Rain, cold"\n"Rain, cold"\nCafé\nSun\n',
    "last.tsv": "Sky\td4\nRain, cold\t1-2\nCafé\t3\nSun\t4\n",
    "pasted.txt": "1-2\tRain, cold\n3\tCafé\n4\tSun\n",
    "open.md": markdown("d4", ("2 or less", "Rain, cold"), ("3", "**Café**"), ("4+", "Sun")) + "^sky\n",
    "folded.md": "d4 | Sky | d4 | Sky\n-|-|-|-\n1-2 | Rain, cold | 4 | Sun\n3 | Café\n",
    "fenced.csv": '```csv\n1-2,"Rain, cold"\n3,Café\n4,Sun\n```\n',
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", SKY)
def test_every_spelling_of_one_table_reads_alike(read, name, encoding):
    (table,) = read(name, SKY[name], encoding)
    assert results(table) == ["Rain, cold", "Rain, cold", "Café", "Sun"]
    assert table.title == name.split(".")[0]


def test_results_that_start_with_numbers_stay_whole(read):
    assert results(read("a.txt", "3 goblins\n2-4 wolves\n10 rats")[0]) == [
        "3 goblins",
        "2-4 wolves",
        "10 rats",
    ]


def test_percentile_ranges(read):
    (table,) = read("a.md", markdown("d%", ("01–50", "a"), ("51,52", "b"), ("53 - 95", "c"), ("96-00", "d")))
    assert results(table) == ["a"] * 50 + ["b"] * 2 + ["c"] * 43 + ["d"] * 5
    assert results(read("a.csv", "01-99,a\n00,b")[0]) == ["a"] * 99 + ["b"]


@pytest.mark.parametrize(
    ("rows", "dice"), [("2-7,a\n8-12,b", "2d6"), ("11-36,a\n41-66,b", "d66"), ("1-9,a\n10-66,b", "1d(66)")]
)
def test_dice_are_worked_out_from_the_rows(read, rows, dice):
    assert read("a.csv", rows)[0].expression() == dice


@pytest.mark.parametrize(("dice", "sides"), [("dice: 1d6;1d6", 6), ("1d6;1d12", 12)])
def test_two_dice_side_by_side(read, dice, sides):
    (table,) = read("a.md", markdown(dice, ("1-2;1", "a"), (f"1-2;2-{sides}", "b"), (f"3-6;1-{sides}", "c")))
    assert results(table) == (["a"] + ["b"] * (sides - 1)) * 2 + ["c"] * 4 * sides


def test_headings_name_the_tables_and_links_become_rolls(read):
    sky = markdown("d2", (1, "[Wind](oracle_rollable:ours/sky/wind)"), (2, "`dice: 1d4` [[Sea]]"))
    first, second = read(
        "a.md", f"---\ntype: x\n---\n# Sky\n\n{sky}\n## Sea\n\n{markdown('d1', (1, 'calm'))}"
    )
    assert (first.title, second.title) == ("Sky", "Sea")
    assert results(first) == ["[[oracle_rollable:ours/sky/wind|Wind]]", "[[1d4]] [[Sea]]"]


def test_foundry_old_and_new(read):
    old = [
        {"type": 0, "range": [1, 1], "text": "<p>Salt &amp; [[/r 1d4]]</p><p>@UUID[Actor.x]{rats}</p>"},
        {"type": 1, "range": [2, 2], "text": "Sea", "documentCollection": "RollTable"},
    ]
    new = [
        {"type": "text", "range": [3, 3], "name": "", "description": "Day"},
        {"type": "text", "range": [4, 4], "name": "Night", "description": ""},
        {"type": "text", "range": [4, 4], "name": "Moon", "description": "<em>full</em>"},
    ]
    (table,) = read("export.json", {"name": "Sky", "formula": "1d4", "results": old + new})
    assert (table.title, table.aliases) == ("Sky", ["export"])
    assert results(table) == ["Salt & [[1d4]] rats", "[[Sea]]", "Day", "Night, Moon: full"]
    (weighted,) = read("a.json", {"results": [{"text": "a", "weight": 2}, {"text": "b"}]})
    assert results(weighted) == ["a", "a", "b"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.md",
            markdown("d6", ("1-2", "a"), ("4-6", "b")),
            r"gap at 3, between row 1 \(1-2, “a”\) and row 2",
        ),
        ("a.csv", "d6,Result\n1-4,a\n3-6,b", r"row 2 \(1-4, “a”\) and row 3 \(3-6, “b”\) overlap at 3-4"),
        ("a.csv", "d8,Result\n1-6,a", "gap at 7-8, after row 2"),
        ("a.csv", "d4,Result\n1-4,a\n5,b", "row 3 .* can't be rolled on d4"),
        ("a.csv", "d4,Result\n4-1,a", "row 2 .* runs backwards"),
        ("a.csv", "d4,Result\n2-Jan,a\n3-4,b", "row 2 .* into a date"),
        ("a.csv", "d4,Result\n1-2,a\n3,b\nfour,c", "row 4 has “four”"),
        ("a.csv", "d4,Result\n1-2,a\n3-4,", "row 3 .* has no result"),
        ("a.csv", 'a\n"b\nc', "never closed"),
        ("a.json", '{"results": [', "broken at line 1"),
        ("a.json", {"name": "Bob"}, "not a Foundry RollTable"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.txt", "\n \n", "no rows"),
        ("a.xlsx", "PK", "save the sheet as CSV"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_refusals_name_the_cause(read, name, content, cause):
    with pytest.raises(Refusal, match=cause):
        read(name, content)


PIECES = [
    *'\n\n,;\t|"-+ a#',
    "1",
    "00",
    "1-2",
    "3-6",
    "d6",
    "d0",
    "1d6;1d6",
    "1;1",
    "weight",
    "min",
    "max",
    "|-|-|\n",
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["a.csv", "a.md", "a.txt"]), st.lists(st.sampled_from(PIECES), max_size=24))
def test_any_file_is_refused_or_has_a_result_for_every_roll(read, name, pieces):
    with contextlib.suppress(Refusal):
        for table in read(name, "".join(pieces)):
            assert all(results(table))
