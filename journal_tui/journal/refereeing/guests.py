"""The actions that stand beside a campaign's game: its companions' and the toolkit's.

Each has a qualified name, `PACK/ACTION`. A companion's cards always hold that, so that they find their
owner whatever is added or dropped later.
"""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from journal_tui.errors import Refusal
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.system import Actions
from journal_tui.rules.interface.views import LooseEnd, Offer, SheetRow
from journal_tui.story.world import GAME

if TYPE_CHECKING:
    from journal_tui.rules.engine.system import Engine


class Guest(Actions):
    def __init__(self, name: str, actions: Actions) -> None:
        self.prefix = f"{name}/"
        self.actions = actions

    def qualified(self, action: str) -> str:
        return self.prefix + action

    def bare(self, action: str) -> str:
        return action.removeprefix(self.prefix)

    def offers(self, state: GameState, actor: str | None, other: str | None) -> list[Offer]:
        return self._renamed(self.actions.offers(state, actor, other))

    def action_id(self, name: str) -> str | None:
        found = self.actions.action_id(self.bare(name))
        return found and self.qualified(found)

    def setting_keys(self, action: str) -> Collection[str]:
        return self.actions.setting_keys(self.bare(action))

    def switches(self, action: str) -> Collection[str]:
        return self.actions.switches(self.bare(action))

    def rules_text(self, action: str) -> str:
        return self.actions.rules_text(self.bare(action))

    def play(self, scene: Scene) -> Asking[None]:
        scene.request = replace(scene.request, action=self.bare(scene.request.action))
        yield from self.actions.play(scene)
        recorded = scene.record.request
        scene.record.request = replace(recorded, action=self.qualified(self.bare(recorded.action)))

    def _renamed(self, offers: list[Offer]) -> list[Offer]:
        return [replace(offer, action=self.qualified(offer.action)) for offer in offers]


class Tools(Guest):
    """The toolkit's actions keep their plain names, unless a pack has taken one."""

    def __init__(self, toolkit: Actions, is_taken: Callable[[str], bool]) -> None:
        super().__init__("toolkit", toolkit)
        self._is_taken = is_taken

    def qualified(self, action: str) -> str:
        return self.prefix + action if self._is_taken(action) else action


class Companion(Guest):
    """What a pack has for the campaign itself. It never sees who acts, as their sheet isn't its own."""

    def __init__(self, engine: "Engine") -> None:
        super().__init__(engine.pack["id"], engine)
        self.engine = engine
        engine.rules.campaign_prefix += self.prefix

    @cached_property
    def moves(self) -> list[str]:
        """Those that need no character. Of a whole game's, none that would change someone's sheet."""
        rules = self.engine.rules
        free = [key for key, move in rules.moves.items() if "campaign" in move.owners]
        return free if rules.pack.companion else [key for key in free if not self._changes_people(key)]

    def _changes_people(self, action: str) -> bool:
        from journal_tui.rules.engine.pack import Step

        rules = self.engine.rules
        theirs = {key for key, rule in rules.fields.items() if "campaign" not in rule.owners}
        theirs |= {*rules.groups, *rules.ties} - {
            group for group in rules.groups if "campaign" in rules.pack.sheet[group].owners
        }
        return any(
            step.special
            or step.by
            or theirs & {name.rpartition(".")[2] for name in (step.subject, step.reset, *step.set)}
            for step in rules.reach(rules.whole_move(action))
            if isinstance(step, Step)
        )

    def _brings(self, action: str) -> bool:
        """With the means to waive a follow-up, if they have any."""
        rules = self.engine.rules
        return action in self.moves if action in rules.moves else bool(self.moves) and rules.has_follow_ups

    def offers(self, state: GameState, actor: str | None, other: str | None) -> list[Offer]:
        offers = self.engine.offers(state, None, other)
        return self._renamed([offer for offer in offers if self._brings(offer.action)])

    def action_id(self, name: str) -> str | None:
        found = super().action_id(name)
        return found if found and self._brings(self.bare(found)) else None

    def rules_text(self, action: str) -> str:
        pack = self.engine.pack
        source = " ".join(filter(None, (f"From {pack['title']}.", pack.get("credit"))))
        return f"{super().rules_text(action)}\n\n{source}"

    def play(self, scene: Scene) -> Asking[None]:
        scene.request = replace(scene.request, actor=None)
        return super().play(scene)

    def sheet(self, state: GameState, who: str) -> list[SheetRow]:
        rows = self.engine.sheet(state, GAME)
        return [SheetRow(self.engine.pack["title"]), *rows] if rows else []

    def loose_ends(self, state: GameState) -> list[LooseEnd]:
        return [end for end in self.engine.loose_ends(state) if end.who == GAME]

    def fields(self, state: GameState) -> dict[str, Any]:
        """As the command line's JSON has them."""
        found: dict[str, Any] = self.engine.game_json(state).get("campaign", {})
        return found


class Absent(Actions):
    """Stands in for a companion that has been dropped, whose cards are still in the text."""

    def __init__(self, name: str) -> None:
        self._why = f"This move belongs to “{name}”, which is no longer a companion of this campaign."

    def offers(self, state: GameState, actor: str | None, other: str | None) -> list[Offer]:
        return []

    def action_id(self, name: str) -> str | None:
        return None

    def setting_keys(self, action: str) -> Collection[str]:
        raise Refusal(self._why)

    def play(self, scene: Scene) -> Asking[None]:
        raise Refusal(self._why)

    def rules_text(self, action: str) -> str:
        return self._why
