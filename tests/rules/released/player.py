"""A random player, who leans to whatever has been tried least, and now and then makes a mistake."""

import random
from collections import Counter, defaultdict

from journal_tui.errors import Refusal
from journal_tui.journal.play import playing
from journal_tui.story.records import Request
from tests.rules.released.session import kind_of

NAMES = ("Tess", "Bram", "Morgan", "Ida", "Otto", "Wren", "Pip", "Yara", "Cole", "Nell")
WORDS = ("the old bell", "a red kite", "Sky Larks", "Mud Larks", "tin whistle")
TRAITS = ("Banjo d6", "Rodeo Clown:d4", "Tap", "Juggler d8", "Yodel")
FLAGS = ("true", "false")
SMALL = ("0", "1", "1", "2", "3", "-1")
VALUES = {
    ("quality", "music-quality", "remove-quality", "their-quality"): (*TRAITS, "Banjo", "none", "auto"),
    ("line",): ("kung-fu d8, cool d4, Crooked Cop d6", "brains d12+d4", "cool d4, Hum (music) d4", "cool"),
    ("ability", "their-ability", "hurt", "their-hurt", "target", "their-target"): (
        *("kung-fu", "brains", "cool") * 3,
        *("auto", "none", "2"),
    ),
    ("dn",): ("easy", "hard", "4", "11", "20"),
    ("bonus", "their-bonus", "adds", "on-hit", "amount", "harm", "stress", "damage", "times", "by"): SMALL,
    ("xp", "progress", "size", "value"): ("2", "4", "6", "10"),
    ("again", "burn", "tied", "keep-gift", "infiltrated", "public", "seen", "follow-up"): FLAGS,
    ("result",): ("strong", "weak", "miss"),
    ("stat",): ("edge", "iron", "wits", "health", "supply"),
    ("kind",): ("vow", "journey", "combat", "connection"),
    ("dice", "expression"): ("2d6+1", "4d6kh3", "4dF", "1d6!", "6d6>=5", "d%", "2d6+cool", "2d"),
    ("new-fields",): ("cool=2, job=smuggler", "grit=d8; cool=-1", "trust=2", "oops"),
    ("members", "member", "leave", "mole", "cleared", "leader", "joining", "yielding"): NAMES[:5],
    ("allies", "rivals", "ally", "rival", "neutral", "name"): WORDS[2:4],
    ("talent", "surrender"): ("tin whistle", "second-best-hat", "loud-whistle", "true"),
    ("months",): ("1", "2"),
    ("bots",): ("0", "1", "2"),
    ("seed",): tuple(map(str, range(500))),
}
VALUES = {key: values for keys, values in VALUES.items() for key in keys}
UNLISTED = {
    "moves": ("goal", "spell", "talent"),
    "step-dice": ("line", "remove-quality"),
}
"""Keys of a hand edit that its form doesn't show."""


class Player:
    def __init__(self, pack):
        self.pack = pack
        self.tried = Counter()
        self.options = defaultdict(dict, spell=dict.fromkeys(pack.get("spells", ())))
        """The option ids seen under each key, which are good guesses at a setting with that key."""

    def sit_down(self, session, seed):
        self.session, self.seed, self.serial = session, seed, 0
        self.chance = random.Random(f"{self.pack['id']} {seed}")
        self.hero = None

    def step(self, number):
        """Takes a step. Returns it, what was seen, and whether the campaign needs it to get anywhere."""
        chance, table = self.chance, self.session.table
        self.serial += 1
        heroes, people = table.present("pc"), table.present("pc", "npc", "faction")
        if heroes and (self.hero is None or chance.random() < 0.12):
            self.hero = chance.choice(heroes)
        actor = self.session.game.whose_turn(table) or self.hero
        if people and chance.random() < (0.2 if self.pack["system"] == "step-dice" else 0.02):
            actor = chance.choice(people)
        others = [who for who in people if who != actor]
        other = chance.choice(others) if others and chance.random() < 0.35 else None
        step = {"nonce": f"{self.seed:02x}{self.serial:04x}", "watch": [actor, other]}
        wanted = 2 if self.pack["system"] == "board" else 1 + self.seed % 2
        if len(heroes) < wanted or len(people) < 3 or chance.random() < 0.002:
            step |= self._creation("pc" if len(heroes) < wanted else "npc")
        elif number < 7 and self.seed % 3 and (outfit := self._outfit(people[number % 3])):
            step |= outfit
        elif self.session.game.automatic(table):
            step |= {"do": "script", "scripts": [{"action": "auto"}]}
        elif chance.random() < 0.1:
            step |= self._edit(actor, other)
            return step, self.session.take(step), False
        else:
            return *self._move(step, actor, other), False
        return step, self.session.take(step), True

    def _outfit(self, who):
        """What would take many evenings to come by."""
        form = self.session.game.edit_form(self.session.table, who, None)
        given = [[field.key, self._fill(field)] for field in form if field.key in ("xp", "spells", "asset")]
        return given and {"do": "adjust", "actor": who, "other": None, "settings": given}

    def _least_tried(self, subject, choices, weight=lambda choice: 1):
        weights = [weight(choice) / (1 + self.tried[subject, str(choice)]) ** 1.5 for choice in choices]
        [choice] = self.chance.choices(choices, weights)
        self.tried[subject, str(choice)] += 1
        return choice

    def _value(self, key):
        known = [*self.options[key]] if self.chance.random() < 0.6 else []
        return self.chance.choice(known or VALUES.get(key) or (*FLAGS, *NAMES[:3], *WORDS[:2], "1"))

    def _fill(self, field):
        chance = self.chance
        if chance.random() < 0.04:
            return chance.choice(("99", "nonsense", ""))
        if field.options:
            return self._least_tried(field.key, [option.id for option in field.options])
        if field.kind == "flag":
            return "false" if field.value == "true" else "true"
        if field.kind == "number":
            leap = (
                chance.choice((5, 12, 30)) if field.key == "xp" else chance.choice((-5, -2, -1, 1, 1, 2, 4))
            )
            return str(int(field.value or 0) + leap)
        listed = {"spells": "spells", "next": "moves", "owed": "moves", "gifts": "playbooks"}.get(field.key)
        if known := [*self.pack.get(listed, ())]:
            return "; ".join(
                chance.sample(known, min(len(known), chance.randint(1, 6 if listed == "spells" else 2)))
            )
        return chance.choice(VALUES.get(field.key) or (*WORDS, "d8", "d12", "d12+d4", "3", ""))

    def _creation(self, kind):
        chance, table, given = self.chance, self.session.table, []
        form = self.session.game.creation_form(kind, [])
        for field in form:
            needed = kind == "pc" and field is form[0] and field.options and self.pack["system"] == "moves"
            if chance.random() < (0.9 if needed or field.key in ("music-quality", "line") else 0.3):
                given.append([field.key, self._fill(field)])
        name = next((name for name in NAMES if not table.find(name)), NAMES[0])
        return {"do": "create", "name": name, "kind": kind, "settings": given}

    def _edit(self, actor, other):
        chance = self.chance
        form = self.session.game.edit_form(self.session.table, actor, other)
        keys = [self._least_tried("edit", [f.key for f in form]) for _ in range(chance.randint(1, 3)) if form]
        keys += ["xp"] * (chance.random() < 0.4)
        given = [[field.key, self._fill(field)] for field in form if field.key in keys]
        if not given or chance.random() < 0.1:
            key = chance.choice(("colour", *UNLISTED.get(self.pack["system"], ()) * 3))
            given.append([key, self._value(key)])
        return {"do": "adjust", "actor": actor, "other": other, "settings": given}

    def _move(self, step, actor, other):
        chance, session = self.chance, self.session
        request = self.request(actor, other)
        if chance.random() < 0.3:
            step |= {"do": "script", "scripts": self._scripts(request)}
            return step, session.take(step)
        reopen = chance.randrange(3) if chance.random() < 0.2 else None
        step |= {"do": "play", **request, "reopen": reopen, "answers": []}
        return step, session.take(step, self.answerer(request["action"], step["answers"]))

    def request(self, actor, other):
        chance, referee = self.chance, self.session.campaign.referee
        offers = referee.offers(self.session.table, actor, other)
        own = [offer for offer in offers if referee.owner(offer.action) is referee.game]
        led = [offer for offer in offers if offer.standing in ("next", "owed", "may")]
        if led and chance.random() < (0.85 if led[0].standing == "next" else 0.35):
            offers = led
        elif own and chance.random() < 0.97:
            offers = own
        if chance.random() < 0.93:
            offers = [offer for offer in offers if not offer.blocked] or offers
        action = self._least_tried("action", [offer.action for offer in offers], self._richness)
        offer = chance.choice([offer for offer in offers if offer.action == action])
        settings = dict(offer.settings)
        keys = sorted(referee.owner(action).setting_keys(action))
        while keys and chance.random() < 0.27:
            key = self._least_tried("setting", keys)
            settings[key] = self._value(key)
        if action == "start":
            settings |= {"seed": self._value("seed"), "months": self._value("months")}
        if chance.random() < 0.005:
            settings["colour"] = "red"
        override = chance.random() < (0.5 if offer.blocked else 0.02)
        return {"action": action, "actor": actor, "other": offer.other or other} | {
            "settings": settings,
            "override": override,
        }

    def _richness(self, action):
        """An action with many options needs more visits, and a contest takes many rounds."""
        casts = self.pack.get("moves", {}).get(action, {}).get("casts")
        options = sum(1 for subject, _ in self.tried if subject[0] == action)
        return (1 + min(options, 20) / 3) ** 1.5 * (4 if action == "extended" or casts else 1)

    def answerer(self, action, answers):
        def answer(question):
            answers.append([question.id, self._slip(question) or self.answer(action, question)])
            return answers[-1][1]

        return answer

    def _slip(self, question):
        chance, kind = self.chance, kind_of(question)
        if kind == "dice" and question.extras and chance.random() < 0.2:
            field = chance.choice(question.extras)
            return {field.key: self._fill(field)}
        if chance.random() > 0.03:
            return None
        if kind == "choose":
            return chance.choice([option.id for option in question.options if option.blocked] or ["nonsense"])
        return {"dice": [101] * len(getattr(question, "sides", ())), "number": "many"}.get(kind)

    def answer(self, action, question):
        chance, kind = self.chance, kind_of(question)
        if kind == "dice":
            pick = chance.choice((min, max, None, None))
            return [pick(chance.choices(f, k=3)) if pick else chance.choice(f) for f in question.faces]
        if question.optional and chance.random() < 0.25:
            return None
        if kind == "choose":
            self.options[question.id] |= dict.fromkeys(question.open_options)
            return self._least_tried((action, question.id), question.open_options)
        if kind == "who":
            new = question.new and (not question.candidates or chance.random() < 0.05)
            return chance.choice(NAMES if new else question.candidates)
        if kind == "number":
            low = question.low or 0
            return chance.randint(low, min(low + 12, 99 if question.high is None else question.high))
        if action == "npc":
            return f"{chance.choice(NAMES)}: {chance.choice(VALUES['line'])}"
        return chance.choice(VALUES.get(question.id) or WORDS)

    def _scripts(self, request):
        """Tries the move out to learn what it asks, and gives the answers as flags, in one go or two."""
        chance, session = self.chance, self.session
        flags = []
        try:
            play = playing.Move.start(session.campaign, session.spot, Request(**request, nonce="trial")).play
            while (question := play.question) and len(flags) < 40:
                value = self.answer(request["action"], question)
                kind = kind_of(question)
                if value is not None and not (kind == "choose" and str(value).startswith("trial")):
                    named = kind == "who" and value in play.scene.cast
                    flags.append((kind, question.id, play.scene.name(value) if named else value))
                play.answer(value)
        except Refusal:
            pass
        cut = chance.randint(0, len(flags)) if chance.random() < 0.4 else len(flags)
        keys = session.campaign.referee.owner(request["action"]).setting_keys(request["action"])
        first, second = _as_script(flags[:cut], keys), _as_script(flags[cut:], keys)
        first = request | first | {"settings": request["settings"] | first["settings"]}
        move = self.pack.get("moves", {}).get(request["action"], {})
        if chance.random() < 0.3:
            first["action"] = chance.choice([move.get("name") or first["action"], *move.get("aliases", ())])
        return [first, second] if flags[cut:] else [first]


def _as_script(flags, keys):
    return {
        "dice": [face for kind, _, faces in flags if kind == "dice" for face in faces],
        "choices": [value for kind, _, value in flags if kind == "choose"],
        "people": [value for kind, _, value in flags if kind == "who"],
        "settings": {k: str(v) for kind, k, v in flags if kind in ("number", "text") and k in keys},
    }
