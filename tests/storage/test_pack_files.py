import codecs
import random
import re
from pathlib import Path

import pytest

from journal_tui.errors import Refusal
from journal_tui.paths import bundled
from journal_tui.rules.checking.source import Source
from journal_tui.storage.pack_files import check_pack, install_pack, write_starter
from journal_tui.storage.packs import pack_paths, read_pack
from tests.support.games import Game

HOUSE_RULES = 'format = 1\nid = "ours"\ntitle = "Ours"\nextends = "boarbristle"\n'
DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def starter(tmp_path):
    return write_starter("sky-pirates", tmp_path)


@pytest.fixture
def check(tmp_path):
    def check(text):
        (tmp_path / "pack.toml").write_text(text, encoding="utf-8")
        return check_pack(tmp_path / "pack.toml")

    return check


def test_the_starter_is_checked_added_and_played(starter):
    pack, mistakes = check_pack(starter)
    assert (mistakes, install_pack(pack)) == ([], "sky-pirates")
    game = Game("sky-pirates")
    ann = game.add("Ann")
    game.play("take-a-risk", ann, answers=[[1, 2]])
    assert game.json(ann)["next"] == ["catch-your-breath"]
    assert {"health": 2, "xp": 1, "nerve": 2}.items() <= game.json(ann)["sheet"].items()


def test_the_starter_never_overwrites(starter):
    starter.write_text("mine")
    with pytest.raises(Refusal, match="already exists"):
        write_starter("sky-pirates", starter.parent)
    assert starter.read_text() == "mine"


@pytest.mark.parametrize("pack_id", ["../up", "a/b", "", "My Game", "nul", "boarbristle"])
def test_an_unsafe_or_shipped_id_is_refused(pack_id, tmp_path):
    known = pack_paths()
    with pytest.raises(Refusal):
        install_pack({"id": pack_id})
    with pytest.raises(Refusal):
        write_starter(pack_id, tmp_path)
    assert (pack_paths(), list(tmp_path.iterdir())) == (known, [])


@pytest.mark.parametrize("folder", sorted((bundled("data") / "packs").iterdir()), ids=lambda path: path.name)
def test_the_shipped_packs_have_no_mistakes(folder):
    assert check_pack(folder)[1] == []


def test_every_mistake_comes_at_once_with_its_line_and_what_was_meant(check):
    text = Path(__file__).with_name("starter-format-1.toml").read_text(encoding="utf-8")
    slips = [
        ('title = "My Game"', "title = Sky Pirates", '"Sky Pirates"'),
        ('dice = "2d6"', 'dice = "two"', "“2d6”"),
        ("start = 3", 'start = "3"', "Leave out the quotes"),
        ("modifier = -1", "modifer = -1", "“modifier”"),
        ('stat = "nerve"', 'stat = "nerv"', "“nerve”"),
        ('next = "catch-your-breath"', 'next = "catch-breath"', "“catch-your-breath”"),
        ('gain = "rattled"', 'gain = "ratled"', "“rattled”"),
        ('on.miss.text = "They', 'on.mis.text = "They', "“miss”"),
        ('title = "Complications"', 'titel = "Complications"', "titel"),
    ]
    for right, wrong, _ in slips:
        text = text.replace(right, wrong)
    mistakes = check(text)[1]
    assert [mistake.line for mistake in mistakes] == [text[: text.index(s[1])].count("\n") + 1 for s in slips]
    assert all(slip[2] in mistake.message for slip, mistake in zip(slips, mistakes, strict=True))


def test_lines_are_found_through_every_kind_of_toml():
    text = 'a = """\n[b]\n"""\n[[c]]\n[[c]] # [x]\n'
    text += "\"d.e\".f = [\n  1.5,\n  { g = '}' },\n]\n[c.h]\ni = 1979-05-27 07:32:00\n"
    source = Source("x", text)
    assert source.locate(("c", 1, "d.e", "f", 1, "g")) == (6, 8)
    assert source.locate(("c", 1, "h", "i")) == (4, 11)
    assert source.locate(("b",)) == (0, 1)


def test_a_folder_names_the_file(tmp_path):
    (tmp_path / "a.toml").write_text(HOUSE_RULES)
    (tmp_path / "b.toml").write_text('\n[moves.encounter]\nstat = "cuning"\n')
    ((file, line, _),) = check_pack(tmp_path)[1]
    assert (Path(file).name, line) == ("b.toml", 3)


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (b"", "utf-16")])
def test_a_file_saved_on_windows_reads_the_same(starter, mark, encoding):
    expected = check_pack(starter)
    starter.write_bytes(mark + starter.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert check_pack(starter) == expected


def test_a_newer_format_and_a_missing_file_are_refused(check, tmp_path):
    with pytest.raises(Refusal, match="format 3"):
        check(HOUSE_RULES.replace("1", "3"))
    with pytest.raises(Refusal, match="Could not read"):
        check_pack(tmp_path / "missing.toml")


def test_house_rules_stand_alone_and_can_be_extended_in_turn(check):
    more = 'remove = ["moves.homework"]\nroll.max-modifier = 1\nresults.superb.at-least = 13\n'
    install_pack(check(HOUSE_RULES + more)[0])
    pack, mistakes = check('format = 1\nid = "theirs"\ntitle = "Theirs"\nextends = "ours"\n')
    assert (mistakes, "extends" in pack, "homework" in pack["moves"]) == ([], False, False)
    game = Game(pack)
    ann = game.add("Ann", house="leontes")
    assert game.play("escape-danger", ann, answers=[[6, 6]]).roll.result == "superb"
    assert (game.records[-1].roll.modifier, game.json(ann)["sheet"]["xp"]) == (1, 1)
    assert "homework" in read_pack("boarbristle")["moves"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('options.a.effects = [{ like = "b" }]\noptions.b.effects = [{ choose = ["a"] }]', "a → b → a"),
        ('conditions.dizzy.effects = [{ gain = "dizzy" }]', "without end"),
        ('options.a.effects = [{ gain = "xp", next = "encounter" }]', "does one thing"),
        ('options.a.effects = [{ gain = "xp", at = 1 }]', "at goes with"),
        ('moves.oracle.about = "Mine"', "already means something"),
        ('moves."Fly High".about = "Up"', "“fly-high”"),
        ("stats.luck = {}", "one for each"),
        ('remove = ["moves.homwork"]', "“homework”"),
        ('remove = ["moves.escape-trouble"]', "from the extended pack"),
        ('tables.t = { dice = "1d6", rows = ["One"] }', "gap at 2-6"),
        ("a = " + "[" * 5000, "nested too deeply"),
        (
            "\n".join(f'options.o{n}.effects = [{{ like = "o{n + 1}" }}]' for n in range(60)),
            "too many",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(check, text, words):
    assert any(words in mistake.message for mistake in check(HOUSE_RULES + text)[1])


def test_another_systems_pack_is_checked_too(check):
    text = HOUSE_RULES.replace("boarbristle", "boogie-knights") + "\nnonsense = 1\n"
    ((_, line, message),) = check(text)[1]
    assert (line, "nonsense" in message) == (6, True)


def test_loops_of_follow_ups_end(check):
    pack, mistakes = check(
        HOUSE_RULES
        + 'moves.ping.effects = [{ play = "pong" }, { next = "ping" }]\n'
        + 'moves.pong.effects = [{ play = "ping" }]\n'
        + 'conditions.consequence.overflow = ["shaken"]\n'
    )
    game = Game(pack)
    ann = game.add("Ann", house="leontes")
    game.play("ping", ann)
    assert (mistakes, game.json(ann)["next"]) == ([], ["ping"])
    game.play("waive", ann)
    game.adjust(ann, consequence="Singed")
    with pytest.raises(Refusal, match="without end"):
        game.play("escape-danger", ann, answers=[[3, 3], "worn-out"])


def test_a_damaged_pack_is_either_reported_or_loads(starter, check):
    text, chance = starter.read_text(encoding="utf-8"), random.Random(3)
    words = list(re.finditer(r'"[^"\n]*"|[\w-]+|[\[\]{}=,]', text))
    for _ in range(200):
        word = chance.choice(words)
        damage = chance.choice(["", "7", '"x"', "[]", "{}", "true", '""', chance.choice(words)[0]])
        pack, mistakes = check(text[: word.start()] + damage + text[word.end() :])
        assert all(1 <= mistake.line <= text.count("\n") for mistake in mistakes)
        if not mistakes:
            game = Game(pack)
            offers = game.system.offers(game.table, game.add("Ann"), None)
            assert all(isinstance(game.system.rules_text(offer.action), str) for offer in offers)


@pytest.mark.parametrize("page", ["packs.md", "pack-reference.md", "pack-format-1.md"])
def test_the_examples_in_the_docs_are_sound(page, check):
    """An example with a format line starts a pack, and each one after it adds to that pack."""
    examples = re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert len(examples) > 4
    packs = []
    for example in examples:
        packs.append(example if example.startswith("format = ") else f"{packs.pop()}\n{example}")
    for text in packs:
        assert check(text)[1] == []


def test_a_pack_inside_a_markdown_fence_reads_like_a_clean_one(starter, check):
    text = starter.read_text(encoding="utf-8")
    assert check(f"```toml\n{text}```\n") == (check_pack(starter)[0], [])
    pasted = f"\nHere is my game:\n```toml\n{text}oops = 1\n```\nEnjoy!"
    outside, inside = check(pasted)[1]
    assert (outside.line, "Markdown fence" in outside.message) == (2, True)
    assert (inside.line, "oops" in inside.message) == (pasted.count("\n") - 1, True)


def test_a_fence_inside_a_text_is_only_text(check):
    pack, mistakes = check(HOUSE_RULES + 'about = """\n```\nHi\n```\n"""\n')
    assert (pack["about"], mistakes) == ("```\nHi\n```\n", [])
