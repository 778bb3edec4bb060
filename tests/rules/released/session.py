"""Plays one step in a campaign, and notes all that a writer or a script could see of it.

The recorder runs this on 1.0.0 and the test runs it on today's code, so it imports nothing from `rules`.
"""

import random
from collections import defaultdict
from contextlib import contextmanager
from hashlib import md5
from itertools import count
from unittest import mock

import msgspec
from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.journal.entries import add_record
from journal_tui.journal.folding import Spot
from journal_tui.journal.play import playing, scripted, sheets
from journal_tui.journal.play.state import move_json, state
from journal_tui.story.changes import Set
from journal_tui.story.records import Record, Request
from journal_tui.story.rows import Person

LAYERS = ("state", "questions", "offers", "wording", "records")
MOST_QUESTIONS = 300
_SAID = "said/"
"""Starts the keys that count how often a chronicle has used its sentences, which only wording reads."""


class Stuck(Exception):
    """The move asks something that the recording has no answer to."""


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def kind_of(question):
    return type(question).__name__.lower()


def uid_of(name):
    return md5(name.encode()).hexdigest()


class SavedAnswers:
    """Gives each question the next answer recorded under its key, so that a change of order can be played."""

    def __init__(self, answers):
        self.waiting = defaultdict(list)
        for key, value in answers:
            self.waiting[key].append(value)

    def __call__(self, question):
        if self.waiting[question.id]:
            return self.waiting[question.id].pop(0)
        default = getattr(question, "default", None)
        if default is None and not question.optional:
            raise Stuck(f"There is no recorded answer to the {kind_of(question)} question “{question.id}”.")
        return None if question.optional else default


class Session:
    def __init__(self, campaign):
        self.campaign = campaign
        self.game = campaign.referee.game
        self.seen = {layer: {} for layer in LAYERS}

    @property
    def spot(self):
        return Spot(self.campaign.chapter().id)

    @property
    def table(self):
        read = getattr(sheets, "state_at", None) or sheets.table_at  # its name in 1.0.0
        return read(self.campaign, self.spot)

    def take(self, step, answer=None):
        """What was seen, by layer. Without `answer`, questions get the step's own answers."""
        self.seen = {layer: {} for layer in LAYERS}
        with _repeatable(step["nonce"]):
            try:
                if step["do"] == "play":
                    self._play(step, answer or SavedAnswers(step["answers"]))
                else:
                    getattr(self, f"_{step['do']}")(step)
            except Refusal as refusal:
                self._refused(refusal)
            except Stuck as stuck:
                self._note("state", "stuck", str(stuck))
        if left_open := playing.open_entry(self.campaign):
            self._note("state", "left open", True)
            playing.keep_as_note(self.campaign, left_open, "")
        self._look(step)
        return plain(self.seen)

    def restore(self, recorded):
        """Puts the world as it was recorded, so that one difference doesn't spoil every later step."""
        campaign, world = self.campaign, self.table.world
        with campaign.edit("restoring") as edit:
            for uid, (name, kind) in recorded["cast"].items():
                if uid not in campaign.cast:
                    edit.insert(Person(uid=uid, name=name, kind=kind))
            changes = [
                Set(who, key, None, fields.get(key))
                for who, fields in recorded["stored"].items()
                for key in {**world.fields(who), **fields}
                if world.get(who, key) != fields.get(key)
            ]
            people = [who for who in recorded["stored"] if who in recorded["cast"]]
            add_record(edit, self.spot, Record(Request("adjust"), changes=changes, people=people))

    # The kinds of step.

    def _create(self, step):
        name, kind, given = step["name"], step["kind"], [tuple(pair) for pair in step["settings"]]
        self._form("form", self.game.creation_form(kind, given))
        self._note("wording", "form status", self.game.creation_status(kind, given))
        sheets.add_person(self.campaign, self.spot, name, kind, given, uid=uid_of(name))

    def _adjust(self, step):
        who, other = step["actor"], step["other"]
        self._form("form", self.game.edit_form(self.table, who, other))
        given = [tuple(pair) for pair in step["settings"]]
        self.note_cards([sheets.adjust(self.campaign, self.spot, who, other, given).record])

    def _script(self, step):
        """As the command line: one command, and those that go on with it."""
        for script in step["scripts"]:
            self.run_script(script)

    def run_script(self, script):
        try:
            played = scripted.play(self.campaign, scripted.Script(**script))
        except Refusal as refusal:
            return self._refused(refusal)
        self.note_cards([card.record for card in played.cards])
        self._note("state", "waits", played.waiting is not None)
        if played.waiting:
            self._question(played.waiting)
            self._note("questions", "saved", played.waiting.snapshot().answers)
        return played.waiting

    def _play(self, step, answer):
        request = Request(step["action"], step["actor"], step["other"], step["settings"], step["override"])
        self._note("wording", "rules", self.campaign.referee.owner(step["action"]).rules_text(step["action"]))
        self.finish(playing.Move.start(self.campaign, self.spot, request), answer, step["reopen"])

    def finish(self, move, answer, reopen=None):
        """As the app: a question at a time. At the question numbered `reopen`, it is saved and resumed."""
        for number in range(MOST_QUESTIONS):
            if move.finished:
                move.save()
                return self.note_cards([card.record for card in move.cards])
            if number == reopen:
                move.save()
                self._note("questions", "saved", move.entry.record.answers)
                move = playing.Move.resume(self.campaign, playing.open_entry(self.campaign))
            self._question(move.play)
            value = answer(move.play.question)
            try:
                if isinstance(value, dict):
                    move.change_settings(move.play.request.settings | value)
                else:
                    move.play.answer(value)
            except Refusal as refusal:
                if move.play.question is None:
                    raise
                self._note("questions", "refused answers", value)
                self._note("wording", "refusals", str(refusal))
        raise Stuck("The questions never end.")

    # What is noted.

    def _note(self, layer, key, value):
        self.seen[layer].setdefault(key, []).append(value)

    def _refused(self, refusal):
        self._note("state", "refused", True)
        self._note("wording", "refusals", str(refusal))

    def _form(self, key, fields):
        for field in fields:
            self._note("questions", key, [field.key, field.kind, field.value, [o.id for o in field.options]])
            self._note("wording", key, [field.label, field.hint, [o.label for o in field.options]])

    def _question(self, play):
        question = play.question
        asked = {"kind": kind_of(question), "key": question.id}
        for name in ("optional", "default", "assume", "random", "candidates", "new", "low", "high", "player"):
            if (value := getattr(question, name, None)) is not None and value is not False and value != "":
                asked[name] = value
        words = {"prompt": question.prompt, "notes": question.notes}
        if asked["kind"] == "dice":
            asked["faces"] = [f"{faces[0]} to {faces[-1]}" for faces in question.faces]
            asked |= {"quick": question.quick, "again": question.again}
            self._form("extras", question.extras)
        elif asked["kind"] == "choose":
            asked["options"] = [option.id for option in question.options]
            asked["blocked"] = [option.id for option in question.options if option.blocked]
            words["options"] = {o.id: [o.label, o.detail, o.blocked] for o in question.options}
        self._note("questions", "asked", asked)
        self._note("wording", "asked", words)

    def note_cards(self, records):
        for record in records:
            self._note("state", "results", move_json(record))
            self._note("questions", "answers", record.answers)
            lines = [f"{one.level} {one.role}{' secret' * one.secret}: {one.text}" for one in record.lines]
            self._note("wording", "cards", lines)
            kept = {
                "changes": [one for one in record.changes if not one.key.startswith(_SAID)],
                "people": record.people,
                "roll": record.roll,
            }
            kept["relies"] = [[one.who, one.key, one.test, one.value, one.modifier] for one in record.relies]
            self._note("records", "cards", kept | {"fixed": record.fixed, "group": record.group})
            self._note("wording", "relies", [one.why for one in record.relies])

    def _look(self, step):
        campaign, table, seen = self.campaign, self.table, self.seen
        referee = campaign.referee
        shown = state(campaign, campaign.chapter())
        seen["state"] |= {
            "cast": {uid: [person.name, person.kind] for uid, person in campaign.cast.items()},
            "stored": {
                who: _with_piles_as_released(
                    {
                        key: value
                        for key, value in fields.items()
                        if value is not None and not key.startswith(_SAID)
                    }
                )
                for who, fields in table.world.entities.items()
            },
            "json": {key: value for key, value in shown.items() if key not in ("last", "chapter")},
            "chapter": shown["chapter"]["title"],
        }
        who, other = step.get("watch") or (None, None)
        who = self.game.whose_turn(table) or (who if who in table.cast else None)
        offers = referee.offers(table, who, other if other in table.cast and other != who else None)
        seen["offers"]["offers"] = [
            {"action": offer.action, "other": offer.other, "settings": offer.settings}
            | {"standing": offer.standing, "available": not offer.blocked, "modifier": offer.modifier}
            | {"odds": [f"{name} {chance}" for name, chance in offer.odds]}
            for offer in offers
        ]
        seen["wording"] |= {
            "offers": [{"action": o.action, "words": [o.title, o.summary, o.blocked]} for o in offers],
            "status": self.game.status(table),
            "loose ends": [[end.who, end.kind, end.text] for end in referee.loose_ends(table)],
        }
        if who:
            rows = referee.sheet(table, who)
            seen["wording"]["sheet"] = [[r.label, r.value, r.key, r.meter, r.tone, r.secret] for r in rows]
            seen["wording"]["ties"] = [[row.other, row.text, row.secret] for row in referee.ties(table, who)]


def _with_piles_as_released(fields):
    """1.0.0 stored each of the board's decks as its order and the number of cards drawn from the top."""
    for key in [key for key in fields if key.startswith("cards-out/board/")]:
        name, out = key.rpartition("/")[2], [item["id"] for item in fields.pop(key)]
        order, drawn = fields.pop(f"order/board/{name}", None), 0
        if order is None:
            order, drawn = fields[f"deck/{name}"], fields[f"drawn/{name}"]
        assert order[drawn : drawn + len(out)] == out
        fields |= {f"deck/{name}": order, f"drawn/{name}": drawn + len(out)}
    return fields


@contextmanager
def _repeatable(nonce):
    """Item ids and new people's ids come from the request's nonce, and untyped dice from `random`."""
    start, serial, before = playing.Move.start, count(), random.getstate()

    def start_with_nonce(campaign, spot, request):
        return start(campaign, spot, replace(request, nonce=f"{nonce}{next(serial):02x}"))

    random.seed(nonce)
    with (
        mock.patch.object(playing.Move, "start", start_with_nonce),
        mock.patch.object(sheets, "new_uid", lambda: nonce),
    ):
        yield
    random.setstate(before)
