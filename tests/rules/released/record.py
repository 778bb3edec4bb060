"""Records what release 1.0.0 does. Run it from the top of the project, given a checkout of that release:

    python -m tests.rules.released.record CHECKOUT [GAME or FILE]... [--out FOLDER] [--steps N] [--tries N]

It plays short seeded campaigns of each game, and prints how much of what it met is in the recording.
"""

import argparse
import lzma
import os
import re
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

STEPS = {
    "boarbristle": 550,
    "boogie-knights": 250,
    "arcane-academy": 300,
    "freeform": 100,
    "packs/ironsworn-like.json": 250,
    "packs/starforged-like.json": 250,
    "packs/my-game.toml": 50,
    "packs/night-ferry.toml": 40,
    "packs/gentle-boarbristle.toml": 100,
    "packs/disco-squires.toml": 80,
    "packs/hedge-witches.toml": 200,
}
"""How many steps to keep of each game, by its source."""
EPISODE = 50
CORE = ("action", "result", "option", "card")
TOOLKIT = ("roll", "oracle", "table", "clock", "track", "thread", "belonging", "tie")
DRAWN = ("roll", "table", "pay-the-price")
"""Their results are too many to try each."""
_MADE_UP = re.compile(r"[0-9a-f]{8}|quality|^(which|table|talent|goal|surrender|object)=|lark|bell|kite")
_VARYING = re.compile(r"\{@\w+\}|“.*?”|[-+]?\d+|(?<=.) [A-Z][a-z]+|\[.*\]")


def features(step, seen, toolkit):
    """What a step reached: its action, results and options, and the shapes of its lines and refusals."""
    asked = {question["key"]: question for question in seen["questions"].get("asked", ())}
    request = step.get("scripts", [step])[0]
    if request.get("action") in toolkit:
        return set()
    found = {("refusal", _VARYING.sub("", text)[:24]) for text in seen["wording"].get("refusals", ())}
    for result, answers in zip(
        seen["state"].get("results", ()), seen["questions"].get("answers", ()), strict=True
    ):
        action = result["action"]
        found.add(("action", action))
        if result["result"] and action not in DRAWN:
            found.add(("result", action, _VARYING.sub("", result["result"])))
        if spell := dict(answers).get("spell"):
            found.add(("result", spell, result["result"] or ""))
        for key, value in answers or step.get("answers", ()):
            offered = (key.startswith("choice") and value) or value in asked.get(key, {}).get("options", ())
            if offered and not _MADE_UP.search(f"{key}={value}"):
                found.add(("option", action if key.startswith("choice") else "", key.rstrip("-2"), value))
    if "refused" not in seen["state"]:
        settings = dict(request.get("settings", ()))
        found |= {("setting", step.get("kind", step["do"] == "adjust"), key[:12]) for key in settings}
        if "card" in settings:
            found.add(("card", settings["card"]))
    if request.get("action") not in DRAWN:
        found |= {
            ("line", _VARYING.sub("", line)) for card in seen["wording"].get("cards", ()) for line in card
        }
    return found


class _TakeBack(Exception):
    pass


def play_episode(player, journal, seed, length, patience, reached, met):
    """Each step is tried and taken back first. Few that reach nothing new are kept, for a short replay."""
    from tests.rules.released.session import Session

    session = Session(journal.create(f"Seed {seed}", player.pack))
    player.sit_down(session, seed)
    toolkit = () if player.pack["system"] == "freeform" else TOOLKIT
    steps, misses = [], 0
    while len(steps) < length:
        with suppress(_TakeBack), session.campaign.edit():
            step, seen, essential = player.step(len(steps))
            raise _TakeBack
        found = features(step, seen, toolkit)
        met |= found
        fresh = {feature[0] for feature in found - reached}
        worthwhile = fresh & {*CORE} or (fresh and player.chance.random() < 0.3)
        misses += 1
        if (
            worthwhile
            or misses > 3 * patience
            or ((essential or misses > patience) and "refused" not in seen["state"])
        ):
            steps.append({"step": step, "seen": session.take(step)})
            reached |= features(step, steps[-1]["seen"], toolkit)
            misses = 0
    return {"seed": seed, "steps": steps}


def record(source, folder, budget, patience):
    import msgspec

    from tests.rules.released.games import present_pack, scratch_journal
    from tests.rules.released.player import Player
    from tests.rules.released.session import plain

    game, pack = Path(source).stem, plain(present_pack(source))
    player, episodes, reached, met = Player(pack), [], set(), set()
    length = EPISODE * (2 if pack["system"] == "board" else 1)
    with scratch_journal() as journal:
        for seed, done in enumerate(range(0, budget, length)):
            size = min(length, budget - done)
            episodes.append(play_episode(player, journal, seed, size, patience, reached, met))
    recording = {"source": source, "pack": pack, "episodes": episodes}
    recording["journal"] = save_journal(player, episodes[0], folder / f"{game}.db.xz")
    (folder / f"{game}.json.xz").write_bytes(lzma.compress(msgspec.json.encode(recording), preset=9))
    got, known = (Counter(feature[0] for feature in each) for each in (reached, met | reached))
    print(f"{game}:", ", ".join(f"{got[kind]}/{known[kind]} {kind}s" for kind in sorted(known)))
    if missed := sorted(feature for feature in met - reached if feature[0] in CORE):
        print(f"  left out: {missed}")


def save_journal(player, episode, path):
    """A campaign with a move left open. Returns how that ends, and what each card does if replayed."""
    from journal_tui.journal.journal import Journal
    from tests.rules.released import old_cards
    from tests.rules.released.session import SavedAnswers, Session, plain

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "journal.db"
        with Journal(file) as journal:
            session = Session(journal.create("Old", player.pack))
            player.sit_down(session, episode["seed"])
            for each in episode["steps"][:EPISODE]:
                session.take(each["step"])
            answers = leave_a_move_open(player, session)
        path.write_bytes(lzma.compress(file.read_bytes(), preset=9))
        with Journal(file) as journal:
            session = Session(journal.campaign("Old"))
            old_cards.resume(session, SavedAnswers(answers))
            cards = old_cards.old_cards(session.campaign)
            again = {entry.id: old_cards.changes_if_replayed(session.campaign, entry) for entry in cards}
            return plain({"answers": answers, "seen": session.seen, "cards": again})


def leave_a_move_open(player, session):
    """The longest of some moves, left at its last question. Returns the answer that ends it."""
    from journal_tui.errors import Refusal
    from journal_tui.journal.play.playing import Move
    from journal_tui.story.records import Request

    def start(request):
        return Move.start(session.campaign, session.spot, Request(**request, nonce="open"))

    finished = []
    for _ in range(60):
        actor = session.game.whose_turn(session.table) or session.table.present("pc")[0]
        request, answers = player.request(actor, None), []
        with suppress(Refusal):
            play = start(request).play
            while question := play.question:
                answers.append([question.id, player.answer(request["action"], question)])
                play.answer(answers[-1][1])
            finished += [(request, answers)] * bool(answers)
    request, answers = max(finished, key=lambda each: (each[0]["action"] not in TOOLKIT, len(each[1])))
    move = start(request)
    for _, value in answers[:-1]:
        move.play.answer(value)
    move.save()
    return answers[-1:]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("sources", nargs="*", help="a recorded game, or a pack's or Datasworn file's path")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "recordings")
    parser.add_argument("--steps", type=int, help="how many to keep of each game")
    parser.add_argument("--tries", type=int, default=12, help="the most to play for each that is kept")
    given = parser.parse_args()
    sys.path.insert(0, str(given.checkout.resolve()))
    import journal_tui
    from tests.rules.released import rulesets

    if not Path(journal_tui.__file__).is_relative_to(given.checkout.resolve()):
        sys.exit(f"{given.checkout} is no checkout of the project.")
    for name, text in (("ironsworn", rulesets.ironsworn_like()), ("starforged", rulesets.starforged_like())):
        (Path(__file__).parent / "packs" / f"{name}-like.json").write_text(text + "\n", encoding="utf-8")
    known = {Path(source).stem: source for source in STEPS}
    given.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["JOURNAL_TUI_HOME"] = home
        for name in given.sources or known:
            source = known.get(name) or str(Path(name).resolve())
            record(source, given.out, given.steps or STEPS.get(source, 1000), given.tries)


if __name__ == "__main__":
    main()
