"""Every progress track, in boxes."""

from journal_tui.journal.sworn.tracks import BOXES, TICKS, Track, tracks
from journal_tui.rules.interface.views import Offer
from journal_tui.ui.desk.desk import Desk
from journal_tui.ui.drawing.game_rows import boxes
from journal_tui.ui.drawing.rows import StyledRow, wrapped
from journal_tui.ui.features.play.moves import play_offer
from journal_tui.ui.shell.dialogs.picker import ListItem, Picker

_ROLL, _NEW, _END = "ctrl+r", "ctrl+n", "delete"


async def show_tracks(desk: Desk) -> None:
    """Stays up while progress is marked."""
    start = None
    while True:
        state = desk.state()
        found = {f"{track.owner} {track.key}": track for track in tracks(desk.campaign, state)}
        several = len({track.owner for track in found.values()}) > 1

        def notes(key: str, width: int, found: dict[str, Track] = found) -> list[StyledRow]:
            track = found[key]
            told = [
                track.name,
                desk.campaign.name_of(track.owner),
                *track.notes,
                f"{track.ticks} of 40 ticks",
            ]
            return wrapped(" · ".join(told), width)

        items = [
            ListItem(
                key,
                [(f"{track.kind.split()[0]:<11}", "quiet"), (track.name, "bold")]
                + [
                    (f" · {note}", "quiet")
                    for note in (*([state.name(track.owner)] if several else []), *track.notes)
                ],
                [*boxes(track.ticks, BOXES, "]["), (f" {min(track.ticks // TICKS, BOXES):>2}", "")],
            )
            for key, track in found.items()
        ]
        closing = dict.fromkeys(desk.shell.keys_to("view"), "")
        picker = Picker(
            "Progress tracks",
            items,
            search=None,
            numbered=False,
            start=start,
            enter="mark progress",
            keys={_ROLL: "progress move", _NEW: "new", _END: "end", **closing},
            preview=notes,
            empty="No tracks yet. A character's vows, journeys and fights go here.",
            width=96,
        )
        picked = await desk.show(picker)
        if picked is None or picked.key in closing:
            return
        start, track = picked.value, found.get(picked.value or "")
        if picked.key == _NEW:
            await play_offer(desk, Offer(action="start-progress", title=""))
        elif track and not track.finishing_move:
            desk.say(f"A legacy track is marked by moves. To edit it: {desk.key_for('sheet')}.")
        elif track:
            action = {_ROLL: track.finishing_move, _END: "end-progress"}.get(picked.key, "mark-progress")
            actor = track.owner if state.is_pc(track.owner) else None
            await play_offer(desk, Offer(action=action, title="", settings={"track": track.key}, actor=actor))
            if picked.key == _ROLL:
                return
