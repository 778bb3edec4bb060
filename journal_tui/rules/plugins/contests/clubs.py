"""Founding and changing a club by names. What is kept of one is in the pack."""

from journal_tui.errors import Refusal
from journal_tui.rules.engine import editing, entering
from journal_tui.rules.engine.entering import set_tie
from journal_tui.rules.engine.expressions.values import is_true, words
from journal_tui.rules.engine.pack import Step
from journal_tui.rules.engine.sheets import Sheet
from journal_tui.rules.engine.turn import Turn
from journal_tui.rules.interface.questions import Choose, Option, Text, Who
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.views import TieRow
from journal_tui.rules.interface.wording import names
from journal_tui.rules.plugins.contests.naming import meant, split_names
from journal_tui.story.records import mention
from journal_tui.story.world import tie_key

CLUB = "faction"
INFILTRATED, MOLE = "infiltrated", "mole"
MEMBER, ALLY, RIVAL = "member", "ally", "rival"

_GROUPS = {MEMBER: "members", ALLY: "allies", RIVAL: "rivals"}
_PEOPLE_CHANGES = {
    "members": "Someone joins",
    "leave": "Someone leaves",
    MOLE: "A member is secretly {owned}",
    "cleared": "A member is no longer {owned}",
}
_CLUB_CHANGES = {"allies": "A new ally", "rivals": "A new rival", "neutral": "An alliance or rivalry ends"}
NAME_KEYS = (*_PEOPLE_CHANGES, *_CLUB_CHANGES, *_GROUPS)
"""The settings that take names."""


def _owned(me: Sheet) -> str:
    """Such as "the Man's"."""
    return me.scope().text(me.rules.fields[MOLE].reads)


def _moles(club: Sheet) -> list[str]:
    return [who for who in club.holders(MEMBER) if club.state.world.get(who, MOLE)]


def tie_rows(me: Sheet) -> list[TieRow]:
    """A club's moles; an NPC's own clubs; for a hero, every club in the story."""
    owned, rows = f"secretly {_owned(me)}", []
    if me.kind == CLUB:
        return [TieRow(mole, owned, "bad", secret=True) for mole in _moles(me)]
    for club in map(me.reading.sheet, me.state.present(CLUB)):
        member = club.tie(me.id, MEMBER)
        if not (member or me.kind == "pc"):
            continue
        parts = ["member" if member else "club"]
        for tie, group in _GROUPS.items():
            if others := [other for other in club.holders(tie) if other != me.id]:
                parts.append(f"{'with' if member and tie == MEMBER else f'{group}:'} {names(others)}")
        rows.append(TieRow(club.id, "; ".join(parts), "good" if member else "plain"))
        if is_true(club.part(INFILTRATED)):
            rows.append(TieRow(club.id, owned, "bad", secret=True))
        if moles := _moles(club):
            rows.append(TieRow(club.id, f"{owned}: {names(moles)}", "bad", secret=True))
    return rows


def set_mole(scene: Scene, me: Sheet, value: bool) -> None:
    if value != bool(scene.world.get(me.id, MOLE)):
        scene.set(me.id, MOLE, value)
        scene.say(f"{me.name} is {'secretly' if value else 'no longer'} {_owned(me)}", secret=True)


def set_names(scene: Scene, club: Sheet, key: str, text: str) -> None:
    """One of `NAME_KEYS`. Whoever joins, or becomes an ally or a rival, may be new."""
    key = _GROUPS.get(key, key)
    with_club = key in _CLUB_CHANGES
    for name in split_names(scene, text):
        who = meant(scene, name, (CLUB,)) if with_club else meant(scene, name)
        if who is None and key in _GROUPS.values():
            who = _found(scene, club, name) if with_club else scene.introduce(name)
        other = club.reading.sheet(who or scene.require(name))
        if other.id == club.id or (other.kind == CLUB) != with_club:
            wanted = "another club" if with_club else "a person"
            raise Refusal(scene.fill(f"{key} takes {wanted}, not {other.name}."))
        scene.involve(other.id)
        if key in ("leave", MOLE, "cleared") and not club.tie(other.id, MEMBER):
            raise Refusal(scene.fill(f"{other.name} is not a member of {club.name}."))
        if key in ("leave", MOLE):
            scene.rely(club.id, tie_key(other.id, MEMBER), "filled", f"{other.name} was in {club.name}")
        if key in (MOLE, "cleared"):
            set_mole(scene, other, key == MOLE)
        for tie in () if key in (MOLE, "cleared") else (ALLY, RIVAL) if with_club else (MEMBER,):
            _set_tie(scene, club, other, tie, key == _GROUPS[tie])


def _set_tie(scene: Scene, club: Sheet, other: Sheet, tie: str, value: bool) -> None:
    if value != bool(club.tie(other.id, tie)):
        set_tie(scene, club, other.id, tie, value)
        scene.say(
            f"{other.name} {'joins' if value else 'leaves'} {club.name}"
            if tie == MEMBER
            else f"{club.name} and {other.name} are {'now' if value else 'no longer'} {_GROUPS[tie]}"
        )


def _found(scene: Scene, me: Sheet, name: str) -> str:
    """A club that the pack knows comes with its leader."""
    club = scene.introduce(name, "faction")
    for known in me.rules.catalogs.get("known-clubs", ()):
        if (leader := known.part("leader")) and known.name.casefold() == name.casefold():
            scene.set(club, "leader", leader)
            scene.say(f"{mention(club)} is run by {leader}")
    return club


def play(turn: Turn, step: Step) -> Asking[None]:
    scene = turn.scene
    club = Sheet(turn.reading, (yield from _which_club(turn)))
    founded = club.id not in scene.before
    changes = {key: text for key, text in scene.settings.items() if key != "name"}
    turn.set_title(f"{club.name} · {'a new club' if founded else turn.rules.move_name(scene.request.action)}")
    if founded and not changes:
        for key, prompt in (
            ("place", "Where does it meet?"),
            ("size", "How many belong to it?"),
            ("members", "Who are its members? Put commas between names."),
        ):
            if text := (yield Text(id=key, prompt=prompt, optional=True)):
                changes[key] = text
    elif not changes:
        changes = yield from _ask_change(scene, club)
    fresh = [(key, text) for key, text in changes.items() if text != scene.world.get(club.id, key)]
    # Members first, so that one of them can be named as a mole in the same breath.
    given = sorted(fresh, key=lambda pair: pair[0] in (MOLE, "cleared", "leave"))
    with turn.unwatched():
        editing.enter(scene, club, given, club.slots(), "A club")
    if not founded:
        entering.hide_title_of_secrets(scene)


def _which_club(turn: Turn) -> Asking[str]:
    scene, clubs = turn.scene, [who for who, person in turn.scene.cast.items() if person.kind == CLUB]
    name = turn.setting("name") or next((who for who in (scene.other, turn.me.id) if who in clubs), None)
    if not name:
        known = [club for club in turn.rules.catalogs.get("known-clubs", ()) if not scene.find(club.name)]
        options = [Option(club, scene.name(club)) for club in scene.present(CLUB)]
        options += [Option("new", "A new club"), *(Option(one.name, one.name, one.about) for one in known)]
        name = yield Choose(id="club", prompt="Which club?", options=tuple(options), own="new")
        if name == "new":
            name = yield Text(id="name", prompt="What is the club called?")
    club = scene.find(name) or _found(scene, turn.me, name)
    if scene.cast[club].kind != CLUB:
        raise Refusal(f"{scene.name(club)} is not a club.")
    scene.involve(club)
    return club


def _ask_change(scene: Scene, club: Sheet) -> Asking[dict[str, str]]:
    members, moles = club.holders(MEMBER), _moles(club)
    infiltrated = bool(scene.world.get(club.id, INFILTRATED))
    among = {
        "leave": members,
        MOLE: [who for who in members if who not in moles],
        "cleared": moles,
        "neutral": club.holders(ALLY) + club.holders(RIVAL),
    }
    facts = {slot.key: slot for slot in club.slots() if slot.kind == "text"}
    labels = {key: text.format(owned=_owned(club)) for key, text in (_PEOPLE_CHANGES | _CLUB_CHANGES).items()}
    labels |= {key: slot.name for key, slot in facts.items()}
    labels[INFILTRATED] = f"The club is {'no longer' if infiltrated else 'secretly'} {_owned(club)}"
    options = tuple(
        Option(key, label, secret=key in (MOLE, "cleared", INFILTRATED))
        for key, label in labels.items()
        if among.get(key, True)
    )
    key = yield Choose(id="change", prompt=f"What changes at {club.name}?", options=options)
    if key == INFILTRATED:
        return {key: str(not infiltrated)}
    if key in facts:
        return {key: (yield Text(id=key, prompt=labels[key], default=words(facts[key].stored)))}
    if key in ("allies", "rivals"):
        others = ", ".join(scene.name(other) for other in scene.present(CLUB) if other != club.id)
        prompt = "Which club? A new name founds one."
        return {key: (yield Text(id=key, prompt=prompt, notes=(others,) if others else ()))}
    people = among.get(key) or [who for who in scene.present() if who not in members]
    question = Who(id=key, prompt="Who?", candidates=tuple(people), new=key == "members")
    return {key: (yield from scene.who(question))}
