"""The one interface that every rule system implements. Systems are pure: no I/O, no store, no Textual."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any

from journal_tui.errors import Refusal
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.questions import Field, Question
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.interface.supplies import Supplies
from journal_tui.rules.interface.views import LooseEnd, Offer, SheetRow, TieRow, View
from journal_tui.story.changes import Fields
from journal_tui.story.records import Answer, Request
from journal_tui.story.rows import PersonKind

Pack = Mapping[str, Any]
"""A pack's TOML as plain data. `heading.PackHeading` has the keys that every system shares."""


class Actions(ABC):
    """A set of actions: a game's own, or the toolkit that every campaign has."""

    @abstractmethod
    def offers(self, table: GameState, actor: str | None, other: str | None) -> list[Offer]:
        """Every action, playable or not, with its odds for this character now."""

    @abstractmethod
    def action_id(self, name: str) -> str | None:
        """The id of the action that this name means on the command line, if it is one of ours."""

    @abstractmethod
    def setting_keys(self, action: str) -> Collection[str]:
        """Every key that the action takes from `--set`."""

    @abstractmethod
    def play(self, scene: Scene) -> Asking[None]:
        """Plays `scene.request`. Given the same world, request and answers, it must do the same."""

    def switches(self, action: str) -> Collection[str]:
        """The settings that are offers before the roll, which `--choose` can take up too."""
        return ()

    def typed_settings(self, action: str, words: str) -> dict[str, str]:
        """What the rest of a typed line settles, as in “/draw tarot 3”."""
        return {}

    def rules_text(self, action: str) -> str:
        """The action's rules in full, as plain lines."""
        return ""

    def links(self, action: str) -> list[Offer]:
        """The actions that those rules refer to, for a reader to jump to."""
        return []

    def sheet(self, table: GameState, who: str) -> list[SheetRow]:
        return []

    def ties(self, table: GameState, who: str) -> list[TieRow]:
        return []

    def loose_ends(self, table: GameState) -> list[LooseEnd]:
        return []

    def game_json(self, table: GameState) -> dict[str, Any]:
        """More keys for the top level of the command line's JSON."""
        return {}


class System(Actions):
    editable_past = True
    """False where a changed past can't flow forward sensibly, as with shuffled decks."""

    needs_characters = True
    """False where there is something to play before anyone has a sheet."""

    npcs_act = False
    """Whether the writer can play as an NPC, as a game master does."""

    lends_moves = True
    """False where its moves need its own sheets, so that as a companion it brings only tables."""

    view_name = ""
    """What `view` draws, if anything: "Board", "Contest"."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.supplies = Supplies([pack])
        """The referee replaces these with the whole campaign's."""

    # Characters.

    def creation_form(self, kind: PersonKind, given: Pairs) -> list[Field]:
        """The fields for a new character. Asked again after each edit, with what the writer has set."""
        return []

    def creation_status(self, kind: PersonKind, given: Pairs) -> str:
        """A live line under that form, such as the points left."""
        return ""

    @abstractmethod
    def new_sheet(self, table: GameState, kind: PersonKind, given: Pairs) -> Fields:
        """A starting sheet, or a `Refusal` that says what is illegal. An NPC needs nothing given."""

    @abstractmethod
    def edit_form(self, table: GameState, who: str, other: str | None) -> list[Field]:
        """Every field of a sheet, or with `other` of a tie, with its present value."""

    @abstractmethod
    def adjust(self, scene: Scene) -> None:
        """Applies `scene.settings` by hand to the actor, or to their tie to `scene.other`, and says so."""

    # The command line's JSON.

    @abstractmethod
    def character_json(self, table: GameState, who: str) -> dict[str, Any]:
        """At least "sheet". "next", "owed" and "ties" (by name) default to empty."""

    # Turns, computer players and the system's own view.

    def whose_turn(self, table: GameState) -> str | None:
        return None

    def automatic(self, table: GameState) -> Request | None:
        """The next action that no person has to start, if there is one."""
        return None

    def is_computer(self, table: GameState, who: str) -> bool:
        return False

    def decide(self, table: GameState, question: Question) -> Answer:
        """A computer player's answer to anything but dice."""
        raise Refusal("This game has no computer players.")

    def hides_secrets(self, table: GameState) -> bool:
        """Whether rivals share the screen, so that cards must be shown without their secret lines."""
        return False

    def view(self, table: GameState, width: int, height: int) -> View | None:
        return None

    def status(self, table: GameState) -> str:
        """One line kept above the text, such as whose turn it is or how a contest stands."""
        return ""
