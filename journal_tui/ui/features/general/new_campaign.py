"""The form for a new campaign, with the games to choose from under it."""

from functools import cache

from journal_tui.journal.campaign import Campaign
from journal_tui.journal.play.glimpse import glimpse
from journal_tui.journal.play.pack_shelf import pack_headings, read_pack
from journal_tui.journal.refereeing.referee import DATASWORN
from journal_tui.rules.interface.arguments import Pairs
from journal_tui.rules.interface.questions import Field, Option
from journal_tui.ui.desk.workspace import Workspace
from journal_tui.ui.drawing.rows import StyledRow, fit, rule, side_by_side, wrapped
from journal_tui.ui.features.exchange import pack_lists
from journal_tui.ui.shell.dialogs.form import Form

_GAME, _ALSO, _NONE = "rules", "also", "-"
_FIRST_GAME = "boarbristle"
_WIDTH = 100
_PANEL_ROWS = 15
_MORE_GAMES = "For Ironsworn or a game of your own, go back and choose “Add a game”."
_ABOUT_COMPANIONS = (
    "A companion is played beside your game: an emulator, oracles, or another game for its tables."
    " You need none to start, and can add them at any time."
)


class NewCampaign(Form[Campaign]):
    """Enter starts from any field. At a choice, ↑ and ↓ go through the list under the form."""

    def __init__(self, workspace: Workspace) -> None:
        self._headings = sorted(
            pack_headings(), key=lambda pack: (pack.companion, pack.id != _FIRST_GAME, pack.title.casefold())
        )
        self._name = workspace.journal.unused_name("My Story")
        self._listed: tuple[Option, ...] = ()
        self._list_top = self._list_width = 0
        self._read = cache(read_pack)
        self._glimpse = cache(lambda key: glimpse(self._read(key)))
        self._brings = cache(lambda key: pack_lists.brings(self._read(key)))
        super().__init__(
            "New campaign",
            self._inputs,
            lambda form: workspace.journal.create(
                form["name"], form[_GAME], also=self._companions(form.values)
            ),
            enter="start writing",
            keys=pack_lists.CREDIT_KEY,
            width=_WIDTH,
        )

    def _companions(self, values: Pairs) -> list[str]:
        game = dict(values).get(_GAME, _FIRST_GAME)
        return list(
            dict.fromkeys(value for key, value in values if key == _ALSO and value not in (_NONE, game))
        )

    def _inputs(self, edits: Pairs) -> list[Field]:
        """There is a row for another companion once one is chosen."""
        game = dict(edits).get(_GAME, _FIRST_GAME)
        games = tuple(Option(pack.id, pack.title) for pack in self._headings)
        others = (
            Option(_NONE, "Nothing else"),
            *(Option(key, title) for key, title, _ in pack_lists.candidates(self._headings, game, {})),
        )
        chosen = [value for key, value in edits if key == _ALSO]
        rows = len(chosen) + (not chosen or chosen[-1] != _NONE)
        return [
            Field(key="name", label="Name", value=self._name),
            Field(key=_GAME, label="Game", kind="choice", value=_FIRST_GAME, options=games),
            *[Field(key=_ALSO, label="Also", kind="choice", value=_NONE, options=others)]
            * min(rows, len(others) - 1, 6),
        ]

    @property
    def in_view(self) -> str:
        """The id of the pack that is described."""
        return self._value(self._slot) if self._field.key == _ALSO else self[_GAME]

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓" if key == "←→" else key, what) for key, what in super().hints()]

    def key(self, key: str, character: str | None) -> bool:
        turned = {"up": "left", "down": "right"} if self._field.kind == "choice" else {}
        return super().key(turned.get(key, key), character)

    def click(self, x: int, y: int) -> None:
        row = y - self._list_top
        if row < 0:
            super().click(x, y)
        elif x < self._list_width and row < len(self._listed):
            if self._field.kind != "choice":
                self._focus(1)
            self._set(self._listed[row].id)

    def height(self, width: int) -> int:
        return super().height(width) + 1 + _PANEL_ROWS

    def draw(self, width: int, height: int) -> list[StyledRow]:
        form = super().draw(width, min(height, super().height(width)))
        self._list_top, self._list_width = len(form) + 1, 39 if width == _WIDTH else 23
        room, right, key = max(0, height - len(form) - 2), width - self._list_width - 3, self.in_view
        is_companion = self._field.key == _ALSO
        options = self._fields[self._slot if is_companion else (_GAME, 0)].options
        at = next((index for index, option in enumerate(options) if option.id == key), 0)
        self._listed = options[max(0, min(at, at - room + 2)) :][:room]
        names = [
            fit(
                [("› ", "key"), (option.label, "bold")]
                if option.id == key
                else [(f"  {option.label}", "quiet")],
                self._list_width,
            )
            for option in self._listed
        ]
        about = (
            wrapped(_ABOUT_COMPANIONS, right)
            if key == _NONE
            else pack_lists.about(
                key, self._read, self._brings if is_companion else self._glimpse, right, room
            )
        )
        panel = side_by_side(names, about, self._list_width, room)
        return [*form, rule(width), *panel, *wrapped(_MORE_GAMES, width, "quiet")][:height]


async def start(workspace: Workspace) -> None:
    form = NewCampaign(workspace)
    while (campaign := await workspace.shell.show(form)) is None and form.pressed:
        if form.in_view != _NONE:
            await pack_lists.show_about(workspace.shell, read_pack(form.in_view))
    if campaign is not None:
        workspace.open_campaign(campaign)
        if campaign.referee.game.pack.get("system") == DATASWORN:
            await workspace.shell.perform("guided_start")
