"""Plays the recordings on today's code, and reports each difference from 1.0.0, by layer:

    python -m tests.rules.released.replay [GAME]... [--layer L] [--rules held|present] [--from FOLDER]

state      the stored sheets, the JSON of `show`, each result, and whether a step was refused
questions  each question's kind, key, options and default, the forms' keys, and the answers as saved
offers     the actions on offer, in order, with their standing, availability and odds
wording    the cards' lines, prompts, labels, sheet rows and refusals
records    the changes and reliances on each card, which decide how an edited past flows forward

"held" is the frozen format 1 pack that an old campaign holds; "present" is its source as read today.
"""

import argparse
import json
import re
import sys
import traceback
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from tests.rules.released import games
from tests.rules.released.corrections import is_corrected
from tests.rules.released.session import LAYERS, Session

RULES = ("held", "present")
_ABSENT = "(absent)"
_UID = re.compile(r"[0-9a-f]{32}")


class Difference(NamedTuple):
    game: str
    rules: str
    layer: str
    seed: int
    number: int
    inputs: str
    lines: list[str]

    def __str__(self):
        heading = f"{self.game} ({self.rules}), {self.layer}: seed {self.seed}, step {self.number}"
        more = [f"and {len(self.lines) - 6} more"] if len(self.lines) > 6 else []
        return "\n  ".join([heading, self.inputs, *(line[:600] for line in self.lines[:6]), *more])


def differing(old, new, path=""):
    """A line for each place where they differ."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differing(old.get(key, _ABSENT), new.get(key, _ABSENT), f"{path}.{key}".lstrip("."))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (was, now) in enumerate(zip(old, new, strict=True)):
            name = was.get("action") or was.get("key") or index if isinstance(was, dict) else index
            yield from differing(was, now, f"{path}[{name}]")
    elif isinstance(old, list) and isinstance(new, list):
        matcher = SequenceMatcher(None, [*map(_shown, old)], [*map(_shown, new)], autojunk=False)
        for fate, a, b, c, d in matcher.get_opcodes():
            if fate != "equal":
                yield f"{path}[{a}:{b}]: was {_shown(old[a:b])}, now {_shown(new[c:d])}"
    elif old != new or type(old) is not type(new):
        yield f"{path}: was {_shown(old)}, now {_shown(new)}"


def _shown(value):
    return json.dumps(value, ensure_ascii=False)


def _without_additions(seen, recorded, actions):
    """New actions, and new keys at the top of the JSON, break no script."""
    for layer in ("offers", "wording"):
        seen[layer]["offers"] = [offer for offer in seen[layer]["offers"] if offer["action"] in actions]
    shown = seen["state"]["json"]
    seen["state"]["json"] = {key: shown[key] for key in shown if key in recorded["state"]["json"]}
    return seen


def replay(game, recording, rules, pack, seeds=None):
    """Every difference. After one in the state, the state is put right, so that each stands alone."""
    everything = [each["seen"] for episode in recording["episodes"] for each in episode["steps"]]
    actions = {offer["action"] for seen in everything for offer in seen["offers"]["offers"]}
    with games.scratch_journal() as journal:
        for episode in recording["episodes"]:
            if seeds and episode["seed"] not in seeds:
                continue
            session = Session(journal.create(f"Seed {episode['seed']}", pack))
            for number, each in enumerate(episode["steps"]):
                step, recorded = each["step"], each["seen"]
                try:
                    seen = _without_additions(session.take(step), recorded, actions)
                except Exception:
                    seen = recorded | {"state": {}}
                    found = {"state": traceback.format_exc(-2).splitlines()[::-1]}
                else:
                    found = _compare(recorded, seen)
                for layer, lines in found.items():
                    inputs = _named(_shown({k: v for k, v in step.items() if v and k != "nonce"}), recorded)
                    lines = [_named(line, recorded) for line in lines]
                    if lines := [one for one in lines if not is_corrected(game, layer, inputs, one, rules)]:
                        yield Difference(game, rules, layer, episode["seed"], number, inputs, lines)
                if seen["state"] != recorded["state"]:
                    session.restore(recorded["state"])


def _compare(recorded, seen):
    unequal = [layer for layer in LAYERS if _shown(seen[layer]) != _shown(recorded[layer])]
    return {layer: list(differing(recorded[layer], seen[layer])) for layer in unequal}


def _named(text, recorded):
    cast = recorded["state"]["cast"]
    return _UID.sub(lambda found: cast.get(found[0], [found[0]])[0], text)


def report(differences, most=3):
    """The first difference of each kind."""
    kinds = {}
    for difference in differences:
        kinds.setdefault(re.sub(r"\d+", "", difference.lines[0])[:70], difference)
    count = f"{len(differences)} steps differ from 1.0.0, in about {len(kinds)} ways"
    return "\n".join([*map(str, list(kinds.values())[:most]), count])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--layer", choices=LAYERS, action="append")
    parser.add_argument("--rules", choices=RULES, action="append")
    parser.add_argument("--seed", type=int, action="append")
    parser.add_argument("--most", type=int, default=3, help="kinds of difference to print for each layer")
    parser.add_argument("--from", dest="folder", type=Path, default=games.RECORDINGS)
    given, failed = parser.parse_args(), False
    for game in given.games or games.game_names(given.folder):
        recording = games.load(game, given.folder)
        for rules in given.rules or RULES:
            pack = recording["pack"] if rules == "held" else games.present_pack(recording["source"])
            if rules == "present" and not given.rules and pack == recording["pack"]:
                continue
            found = list(replay(game, recording, rules, pack, given.seed))
            by_layer = {
                layer: [one for one in found if one.layer == layer] for layer in given.layer or LAYERS
            }
            for differences in filter(None, by_layer.values()):
                failed = True
                print(report(differences, given.most))
            print(f"== {game} ({rules}):", ", ".join(f"{layer} {len(d)}" for layer, d in by_layer.items()))
    sys.exit(failed)


if __name__ == "__main__":
    main()
