"""Reads dice, tests and effects as they are typed in the roll's form, and gives them in a pack's terms."""

import re
from collections.abc import Collection

from journal_tui.errors import Refusal, suggestion
from journal_tui.journal.own_rules.answers import Rule, id_of, plain_text, split
from journal_tui.prose.phrases import capital
from journal_tui.rules.engine.decks import Deck
from journal_tui.rules.engine.expressions.syntax import parse, walk
from journal_tui.rules.engine.rulebook import field_name
from journal_tui.rules.engine.sheets import KEPT_LISTS, NUMBERS, OWN_NAMES
from journal_tui.rules.engine.showing import NAMES
from journal_tui.rules.engine.system import Engine
from journal_tui.rules.interface.arguments import read_choice, read_flag
from journal_tui.rules.interface.state import GameState

EFFECTS = "stress +1, luck -1d4, gear + Rope, mood = calm, table weather, draw tarot, tick Alarm"

_TESTS = {
    r"(-?\d+) ?(?:\+|or more|or higher)": "total >= {0}",
    r"(-?\d+) ?(?:-|or less|or lower)": "total <= {0}",
    r"(-?\d+) ?(?:-|–|to) ?(-?\d+)": "total >= {0} and total <= {1}",
    r"(-?\d+)": "total = {0}",
    r"([<>=≤≥].*)": "total {0}",
    r"(?:under|below) (.+)": "total < {0}",
    r"(?:over|above) (.+)": "total > {0}",
    r"at most (.+)": "total <= {0}",
    r"at least (.+)": "total >= {0}",
}


class Phrases:
    def __init__(self, game: Engine, state: GameState, owners: Collection[str]) -> None:
        """`owners` may play the roll, and so it reads their fields and the campaign's."""
        self.game, self.rules, self.state = game, game.rules, state
        self.fields = {
            key: rule
            for key, rule in self.rules.fields.items()
            if not key.startswith("_") and {"campaign", *owners} & set(rule.owners)
        }
        people = state.present() if self.rules.pack.free_fields and "campaign" not in owners else []
        self.free = {slot.id for who in people for slot in game.sheet_of(state, who).slots()} - set(
            self.rules.fields
        )
        self._ids = {key.replace("-", " "): key for key in self.free} | {key: key for key in self.free}
        for key, rule in self.fields.items():
            self._ids |= {field_name(key, rule).casefold(): key, key: key}

    def expression(self, typed: str) -> str:
        """A field may go by its name, in any letter case, and “grit-1” is a subtraction."""
        names = "|".join(map(re.escape, sorted(self._ids, key=len, reverse=True))) or "(?!)"
        text = re.sub(
            rf"(?<![\w'])({names})(?![\w'])(-?)",
            lambda found: self._ids.get(found[1].casefold(), found[1]) + (" - " if found[2] else ""),
            typed,
            flags=re.IGNORECASE,
        )
        pack = self.rules.pack
        known = [*self.fields, *self.free, *NAMES, *OWN_NAMES, *KEPT_LISTS]
        known += [*self.rules.groups, *pack.values, *pack.ties, *pack.catalogs]
        for node in walk(parse(text)):
            if node.kind == "name" and node.word not in known:
                raise self._no_field(node.word)
        return text

    def _no_field(self, name: str) -> Refusal:
        if id_of(name) in self.rules.fields:
            return Refusal(f"“{name}” isn't on the sheet of whoever plays this roll.")
        hint = suggestion(name, [*self.fields, *self.free]) or " Add it as a field first."
        return Refusal(f"The sheet has no field “{name}”.{hint}")

    def dice(self, typed: str) -> Rule:
        """Numbers that are added become modifiers, so that the card names each."""
        text = self.expression(typed)
        if any(node.kind == "name" and node.word in NAMES for node in walk(parse(text))):
            raise Refusal("The dice can't depend on their own result.")
        added: list[str | Rule] = []
        while (last := re.fullmatch(r"(.+?)\s*(\+|\s-|(?<=\d)-)\s*([^\W\d][\w-]*)\s*", text)) and (
            parse(text).kind in "+-" and last[3] in self.fields and self.fields[last[3]].kind in NUMBERS
        ):
            text, name = last[1], last[3]
            added.insert(0, name if last[2] == "+" else {"add": f"0 - {name}", "reason": name})
        return {"dice": text} | ({"add": added} if added else {})

    def test(self, typed: str) -> str:
        for pattern, meaning in _TESTS.items():
            if found := re.fullmatch(pattern, typed, re.IGNORECASE):
                return self.expression(meaning.format(*found.groups()))
        return self.expression(typed)

    def effects(self, typed: str) -> Rule:
        """As an outcome's keys. One part with “or” in it is a choice, whose options may be mere words."""
        found: Rule = {}
        for part in split(typed):
            options = re.split(r"\s+or\s+(?![^(]*\))", part)
            if len(options) == 1:
                found.setdefault("effects", []).append(self._effect(part))
            elif "options" in found:
                raise Refusal("A result can have one choice: write it as “this or that or the other”.")
            else:
                found["options"] = {}
                for number, words in enumerate(options, 1):
                    key = id_of(words) if id_of(words)[:1].isalpha() else f"option-{number}"
                    key += f"-{number}" if key in found["options"] else ""
                    found["options"][key] = self._option(words)
        return found

    def _option(self, words: str) -> Rule:
        label = {"label": plain_text(capital(words))}
        try:
            return label | {"effects": [self._effect(words)]}
        except Refusal:
            if re.search(r"\s[-+=]|[-+=]\s*\d", words):
                raise
            return label

    def _effect(self, words: str) -> Rule:
        verb, _, rest = words.partition(" ")
        verb, rest = verb.casefold(), rest.strip()
        for name in sorted(self._ids, key=len, reverse=True):
            if found := re.fullmatch(rf"{re.escape(name)}\s*([-+=])\s*(.*)", words, re.IGNORECASE):
                return self._change(name, found[1], found[2])
        if found := re.fullmatch(r"(?:([-+])\s*|(gain|lose) +)(?:(\d\S*) +)?(.+)", words, re.IGNORECASE):
            return self._change(found[4], found[1] or ("+" if verb == "gain" else "-"), found[3] or "")
        if verb == "table" and rest:
            return {"table": plain_text(self.game.rules.supplies.tables(self.state).require(rest))}
        if verb in ("draw", "shuffle") and rest:
            decks = self.game.rules.supplies.decks()
            named = [key for key in decks if id_of(Deck(decks, key, self.state).name) == id_of(rest)]
            return {verb: named[0] if named else read_choice("deck", rest, decks)}
        if verb == "tick" and rest:
            return {"tick": plain_text(rest)}
        if verb in ("next", "may", "owe") and rest:
            named = [key for key in self.rules.moves if id_of(self.rules.move_name(key)) == id_of(rest)]
            return {verb: named[0] if named else read_choice("move", rest, self.rules.moves)}
        if found := re.fullmatch(r"(.+?)\s*(?:[+=]|\s-|-\d).*", words):
            raise self._no_field(found[1])
        raise Refusal(f"“{words}” isn't an effect. They are written like {EFFECTS}.")

    def _change(self, name: str, sign: str, value: str) -> Rule:
        key, verb = self._ids.get(name.casefold(), id_of(name)), "gain" if sign == "+" else "lose"
        if key in self.rules.ties and sign != "=":
            return {verb: key} | ({"amount": self._amount(value)} if value else {})
        if key in self.free:
            raise Refusal(f"To let a roll change “{name}”, add it as a field first. It keeps its values.")
        if key not in self.fields:
            raise self._no_field(name)
        rule = self.fields[key]
        if sign == "=":
            if rule.kind == "list" or not value:
                raise Refusal(f"Write “{name} + a thing”." if value else f"Set {name} to what?")
            if rule.kind in ("flag", "condition") and not rule.levels:
                return {"gain" if read_flag(name, value) else "lose": key}
            if rule.kind == "text":
                return {"set": {key: _quoted(value)}}
            ids = rule.ladder or [str(option) for option in rule.options]
            return {"set": {key: read_choice(name, id_of(value), ids) if ids else self._amount(value)}}
        if rule.kind == "list":
            return {verb: key} | ({"item": _quoted(value)} if value else {})
        if rule.kind in (*NUMBERS, "die") or rule.levels:
            return {verb: key} | ({"amount": self._amount(value)} if value not in ("", "1") else {})
        if value not in ("", "1") or rule.kind == "choice":
            raise Refusal(f"{capital(name)} isn't a number; write “{name} = …”.")
        return {verb: key}

    def _amount(self, typed: str) -> int | str:
        return int(typed) if re.fullmatch(r"-?\d{1,9}", typed) else self.expression(typed)


def _quoted(words: str) -> str:
    """As a constant in an expression."""
    return f"'{words}'" if not re.search("['‘’]", words) else '"' + words.replace('"', "″") + '"'
