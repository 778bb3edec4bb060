"""What is known while one move is played, and the writing of its card."""

from collections.abc import Iterable

import msgspec

from journal_tui.prose.phrases import capital
from journal_tui.rules.interface.questions import Who
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.moves.character import Character, FollowUp
from journal_tui.rules.moves.pack import Choice, Effect, Rules
from journal_tui.story.changes import Item
from journal_tui.story.records import mention


class Turn:
    def __init__(self, rules: Rules, scene: Scene) -> None:
        self.rules = rules
        self.scene = scene
        self.me = Character(rules, scene, scene.actor)
        self.other = scene.other
        """Whom "other" means to an effect. A follow-up's pay-off sets it back to the one who asked."""
        self.last_picked: str | None = None
        self.follow_up: FollowUp | None = None
        self.flags: dict[str, bool] = {}
        self.result = ""
        self.picked: list[Choice] = []
        self.label = ""
        """The name of the option being applied, which an undescribed condition takes."""
        self.spell: Item | None = None
        self.object = ""
        self.worked = False
        self.shrugged = False
        self.new_playbook = ""
        self.new_ties: set[tuple[str, str]] = set()
        self.gained: list[tuple[str, FollowUp]] = []
        self.to_play: list[str] = []
        self.steps = 0
        self._line: int | None = None
        self._joint = ""

    @property
    def them(self) -> str:
        return mention(self.other) if self.other else "them"

    def named_by(self, effect: Effect) -> str | None:
        """Whom an effect means, where that needs no asking."""
        return self.other if effect.who == "other" else self.last_picked if effect.who == "same" else None

    def holds(self, key: str) -> bool:
        """Whether a result, a flag, a condition, a meter or a tie to anyone is so now."""
        if key in self.rules.ties:
            return bool(self.me.holders(key))
        return key == self.result or self.flags.get(key, False) or bool(self.me.get(key))

    def setting(self, *keys: str) -> str:
        return next(filter(None, (self.scene.settings.get(key, "").strip() for key in keys)), "")

    def anyone(self, but: str | None = None) -> list[str]:
        return [who for who in self.scene.present() if who not in (self.me.who, but)]

    def ask_who(
        self,
        prompt: str,
        among: Iterable[str],
        default: str | None,
        new: bool = False,
        optional: bool = False,
    ) -> Asking[str]:
        people = tuple(among)
        default = default if default in people else None
        question = Who(
            id="who", prompt=prompt, candidates=people, default=default, new=new, optional=optional
        )
        return (yield from self.scene.who(question))

    def begin(self, label: str = "") -> None:
        """Starts a line of the card, which `note` goes on with."""
        self._line = None
        if label:
            self.note(label)
            self._joint = ": "

    def note(self, words: str) -> None:
        lines = self.scene.record.lines
        if self._line is None:
            self._line = len(lines)
            self.scene.say(capital(words))
        else:
            line, joint = lines[self._line], "; " if ":" in words else self._joint
            lines[self._line] = msgspec.structs.replace(line, text=f"{line.text.rstrip('.')}{joint}{words}")
        self._joint = "; "
