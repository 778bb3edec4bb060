"""Lists how each outcome of each move in a Datasworn file is read, by playing it and comparing the sheets:

    python -m benchmarks.outcomes RULESET.json [EXPANSION.json]... [--move KEY] [--count]

Each outcome is played on a character who is worn but not spent; again with a match, or with empty meters and
impacts marked, where its text could care. "=" is what was applied, and "?" each option of a question.
The count at the end takes its verdicts from outcomes.toml, and says so if a reading has changed since.
"""

import argparse
import hashlib
import json
import re
import tomllib
from collections import Counter
from pathlib import Path

from journal_tui.formats.datasworn.reader import read_datasworn
from journal_tui.rules.interface.questions import Choose, Dice, Number
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.plugins.datasworn.links import plain
from tests.support.games import Game

CHALLENGE = {"strong": ([1, 2], [1, 1]), "weak": ([1, 10], None), "miss": ([9, 10], [10, 10])}
GEAR = ("starship", "medbay", "banshee", "hound")
BOXES = 5
MOST_OPTIONS = 9


def hero(game, move, spent):
    """With a companion, a ship, and a formidable track of each kind at five boxes."""
    book = game.system.book
    assets = [key for key in dict.fromkeys((*GEAR, move.asset)) if key in book.asset_data]
    level = 0 if spent else 2
    who = game.add("Hero", asset=",".join(assets), **dict.fromkeys(book.stats, 1))
    values = dict.fromkeys(book.meters, level) | dict.fromkeys(book.legacies, BOXES * 4) | {"momentum": 1}
    values |= {key: True for key in ("wounded", "shaken", "unprepared") if spent and key in book.impacts}
    values |= {f"{move.asset}.{move.ability}": True} if move.asset else {}
    game.adjust(who, xp=3, position="in control" if move.key == "take-decisive-action" else "", **values)
    for key, controls in game.json(who)["sheet"]["assets"].items():
        meters = [name for name in controls if name in book.every_meter]
        if meters:
            game.adjust(who, **{f"{key}.{name}": level for name in meters})
    if move.track:
        game.play("start-progress", who, name="Track", rank="formidable", kind=move.track)
        game.adjust(who, **{"ticks.track": BOXES * 4})
    if move.key == "develop-your-relationship":  # it rolls only for a bond
        game.play("forge-a-bond", who, answers=[[1, 2], "1"])
    return who


def flat(value, path=""):
    if isinstance(value, list) and value and isinstance(value[0], dict):
        value = {
            item["name"]: {key: item[key] for key in item if key not in ("id", "name", "score")}
            for item in value
        }
    if not isinstance(value, dict):
        return {path: value}
    return {key: leaf for name, part in value.items() for key, leaf in flat(part, f"{path}.{name}").items()}


def changes(before, after):
    told = []
    for key in {**before, **after}:
        was, now, name = before.get(key), after.get(key), re.sub(r"^.(sheet.)?(assets.|progress.)?", "", key)
        if (was or now) and was != now and name not in ("impacts", "momentum-max", "momentum-reset", "may"):
            numbers = type(now) is int and type(was or 0) is int
            told.append(
                f"{name} {now - (was or 0):+}" if numbers else f"{name}: {'gone' if now is None else now}"
            )
    gone = {line.rpartition(".")[0] for line in told if line.endswith(": gone")}
    return [line for line in told if not line.endswith(": gone")] + [f"{name} gone" for name in sorted(gone)]


def play(game, who, action, challenge, picks):
    """Its changes, and the choices that came up. Those not in `picks` are declined, or take their first."""
    played, choices = game.start(action, who), []
    while question := played.question:
        if isinstance(question, Dice):
            answer = (
                [6, *challenge][-len(question.sides) :]
                if question.id == "roll"
                else [3] * len(question.sides)
            )
        elif isinstance(question, Choose) and question.id not in ("stat", "rank", "resist", "which"):
            answer = picks.get(len(choices), None if question.optional else question.open_options[0])
            choices.append(question)
        elif isinstance(question, Choose):
            answer = question.default or question.open_options[0]
        else:
            answer = (question.default or 1) if isinstance(question, Number) else "New"
        played.answer(answer)
    after = GameState(played.scene.world, played.scene.cast)
    sheets = (flat(game.system.character_json(state, who)) for state in (game.table, after))
    owed = [f"{lead['id']} -{lead['amount']}" for lead in after.world.items(who, "offered") if lead["amount"]]
    owed += ["momentum on the next hit"] if after.world.get(who, "keen") else []
    return changes(*sheets) + owed[:1], choices


def reading(game, who, action, challenge, picks=None, known=()):
    """With `picks`, only the questions that aren't `known` from playing it without them."""
    applied, choices = play(game, who, action, challenge, picks or {})
    lines, seen = [] if picks else [f"= {', '.join(applied) or 'nothing'}"], set(known)
    for number, question in enumerate(choices):
        if (question.id, question.notes) in seen or (picks and number <= max(picks)):
            continue
        seen.add((question.id, question.notes))
        ones = [option for option in question.open_options if re.fullmatch(r"(?!apply).*[+-]1", option)]
        for option in [option for option in question.open_options if option not in ones][:MOST_OPTIONS]:
            more = (picks or {}) | {number: option}
            found = play(game, who, action, challenge, more)[0]
            found = [line for line in found if line not in applied or not question.optional]
            lines.append(f"? {question.id} {option}: {', '.join(found) or 'nothing'}")
            asked = [(each.id, each.notes) for each in choices]
            lines += (
                [] if picks else [f"  {line}" for line in reading(game, who, action, challenge, more, asked)]
            )
        lines += [f"? by ones: {' '.join(ones)}"] if ones else []
    return lines


def outcomes(pack, only):
    """Each of the file's own: the asset whose move it is if any, its name, its text, and how it is read."""
    system = Game(pack).system
    for action, move in system.book.moves.items():
        if f":{pack['id']}/" not in move.ids[0] or only not in (None, action):
            continue
        for result, text in (move.outcomes or {"text": move.text}).items():
            plain_dice, match = CHALLENGE.get(result, ([1, 2], None))
            cases = [("", plain_dice, False)]
            cases += [("with a match", match, False)] if match and re.search(r"\bmatch", text) else []
            cases += (
                [("spent", plain_dice, True)] if re.search(r"\b0\b|wounded|shaken|unprepared", text) else []
            )
            lines = []
            for label, challenge, spent in cases:
                game = Game(system)
                found = reading(game, hero(game, move, spent), action, challenge)
                lines += [f"{label}: {line}" if label else line for line in found]
            yield move.asset, f"{action} {result}", " ".join(plain(text).split()), lines


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--move")
    parser.add_argument("--count", action="store_true", help="print only the counts")
    given, packs = parser.parse_args(), {}
    verdicts = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for path in given.files:
        pack = read_datasworn(json.loads(path.read_bytes()), packs.get)
        packs[pack["id"]], known = pack, verdicts.get(pack["id"], {})
        counts, digest = {"moves": Counter(), "assets' moves": Counter()}, hashlib.sha256()
        for asset, name, text, lines in outcomes(pack, given.move):
            verdict = next(
                (key for key in ("story", "partly", "left", "wrong") if name in known.get(key, ())), "done"
            )
            counts["assets' moves" if asset else "moves"][verdict] += 1
            digest.update(repr((name, lines)).encode())
            if not given.count:
                print(f"{name} [{verdict}]: {text}", *lines, sep="\n    ")
        seen = digest.hexdigest()[:12]
        stale = (
            ""
            if given.move or seen == known.get("readings")
            else f"; the verdicts aren't for these readings ({seen})"
        )
        for kind, count in counts.items():
            changing = count.total() - count["story"]
            print(f"{pack['id']}, {kind}: {count.total()} outcomes, {changing} change a sheet:", end=" ")
            print(", ".join(f"{count[key]} {key}" for key in ("done", "partly", "left", "wrong")) + stale)


if __name__ == "__main__":
    main()
