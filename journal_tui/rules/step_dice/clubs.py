"""Clubs: members of the cast of the kind "faction", with their people, allies, rivals and secrets."""

from collections.abc import Mapping

from journal_tui.errors import Refusal
from journal_tui.prose.text import clean_line
from journal_tui.rules.interface.arguments import Pairs, check_keys, read_flag
from journal_tui.rules.interface.questions import Choose, Field, Option, Text, Who
from journal_tui.rules.interface.scene import Asking, Scene
from journal_tui.rules.interface.state import GameState
from journal_tui.rules.step_dice.pack import Rules
from journal_tui.story.changes import Fields
from journal_tui.story.records import mention
from journal_tui.story.world import tie_key

FACTS = {"place": "Meeting place", "size": "Size", "leader": "Leader"}
INFILTRATED = "infiltrated"
MOLE = "mole"
MEMBER, ALLY, RIVAL = "member", "ally", "rival"

_PEOPLE_CHANGES = {
    "members": "Someone joins",
    "leave": "Someone leaves",
    MOLE: "A member is secretly {villain}'s",
    "cleared": "A member is no longer {villain}'s",
}
_CLUB_CHANGES = {"allies": "A new ally", "rivals": "A new rival", "neutral": "An alliance or rivalry ends"}
_SINGULARS = {MEMBER: "members", ALLY: "allies", RIVAL: "rivals"}
KEYS = ("name", *FACTS, INFILTRATED, *_PEOPLE_CHANGES, *_CLUB_CHANGES, *_SINGULARS)


def is_club(table: GameState, who: str | None) -> bool:
    return who is not None and who in table.cast and table.cast[who].kind == "faction"


def tied(table: GameState, club: str, aspect: str) -> list[str]:
    """A club's members, allies or rivals."""
    ties = table.world.ties(club)
    return [who for who in ties if aspect in ties[who] and who in table.cast and not table.cast[who].shelf]


def moles(table: GameState, club: str) -> list[str]:
    return [who for who in tied(table, club, MEMBER) if table.world.get(who, MOLE)]


def form(rules: Rules, values: Mapping[str, object]) -> list[Field]:
    facts = [Field(key=key, label=label, value=str(values.get(key) or "")) for key, label in FACTS.items()]
    return [*facts, secret_field(rules, INFILTRATED, values.get(INFILTRATED) in (True, "true"))]


def secret_field(rules: Rules, key: str, value: bool) -> Field:
    label, hint = f"Secretly {rules.villain}'s", "left out of exports"
    return Field(key=key, label=label, kind="flag", value=str(value).lower(), hint=hint)


def new_sheet(given: Pairs) -> Fields:
    check_keys(dict(given), [*FACTS, INFILTRATED], "A club")
    read = {key: read_flag(key, value) if key == INFILTRATED else clean_line(value) for key, value in given}
    return {key: value for key, value in read.items() if value}


def tie_form(table: GameState, who: str, other: str) -> list[Field]:
    if not is_club(table, who):
        who, other = other, who
    if not is_club(table, who):
        return []
    return [
        Field(key=key, label=key.capitalize(), kind="flag", value=str(other in tied(table, who, key)).lower())
        for key in ((ALLY, RIVAL) if is_club(table, other) else (MEMBER,))
    ]


def adjust_tie(rules: Rules, scene: Scene, who: str, other: str) -> None:
    if not is_club(scene, who):
        who, other = other, who
    if who == other or not is_club(scene, who):
        raise Refusal("These rules track only ties to clubs; give any other tie a label with the tie action.")
    check_keys(scene.settings, (ALLY, RIVAL) if is_club(scene, other) else (MEMBER, MOLE), "This tie")
    wanted = {key: read_flag(key, value) for key, value in scene.settings.items()}
    if wanted.get(ALLY) and wanted.get(RIVAL):
        raise Refusal("Two clubs can't be both allies and rivals.")
    for key, value in wanted.items():
        if key == MOLE:
            set_secret(rules, scene, other, MOLE, value)
        else:
            _set_tie(scene, who, other, key, value)


def set_secret(rules: Rules, scene: Scene, who: str, key: str, value: bool) -> None:
    if value != bool(scene.world.get(who, key)):
        scene.set(who, key, value)
        scene.say(f"{mention(who)} is {'secretly' if value else 'no longer'} {rules.villain}'s", secret=True)


def title_changes(scene: Scene, title: str) -> None:
    """A card that holds only secrets is itself one, or it would give away that there is something to hide."""
    lines = [line for line in scene.record.lines if line.role != "title"]
    scene.title(title, "full", secret=bool(lines) and all(line.secret for line in lines))


def change(rules: Rules, scene: Scene, club: str, key: str, value: str) -> None:
    key = _SINGULARS.get(key, key)
    if key in FACTS:
        if (text := clean_line(value)) != scene.world.get(club, key, ""):
            scene.set(club, key, text)
            scene.say(f"{FACTS[key]}: {text or 'none'}")
    elif key == INFILTRATED:
        set_secret(rules, scene, club, key, read_flag(key, value))
    else:
        for name in filter(None, map(clean_line, [value] if scene.find(value) else value.split(","))):
            _change_tie(rules, scene, club, key, name)


def _change_tie(rules: Rules, scene: Scene, club: str, key: str, name: str) -> None:
    with_club = key in _CLUB_CHANGES
    if scene.find(name) is None and key in ("members", "allies", "rivals"):
        if with_club:
            _found(rules, scene, name)
        else:
            scene.introduce(name)
    other = scene.require(name)
    if other == club or is_club(scene, other) != with_club:
        raise Refusal(f"{key} takes {'another club' if with_club else 'a person'}, not {scene.name(other)}.")
    scene.involve(other)
    if key in ("leave", MOLE, "cleared"):
        if other not in tied(scene, club, MEMBER):
            raise Refusal(f"{scene.name(other)} is not a member of {scene.name(club)}.")
        if key != "cleared":
            scene.rely(club, tie_key(other, MEMBER), "filled", f"{mention(other)} was in {mention(club)}")
    if key in (MOLE, "cleared"):
        set_secret(rules, scene, other, MOLE, key == MOLE)
    elif with_club:
        _set_tie(scene, club, other, ALLY, key == "allies")
        _set_tie(scene, club, other, RIVAL, key == "rivals")
    else:
        _set_tie(scene, club, other, MEMBER, key == "members")


def _set_tie(scene: Scene, club: str, other: str, aspect: str, value: bool) -> None:
    if value == (other in tied(scene, club, aspect)):
        return
    scene.set(club, tie_key(other, aspect), value)
    if aspect == MEMBER:
        scene.say(f"{mention(other)} {'joins' if value else 'leaves'} {mention(club)}")
        return
    scene.set(other, tie_key(club, aspect), value)
    if value:
        _set_tie(scene, club, other, RIVAL if aspect == ALLY else ALLY, False)
    scene.say(
        f"{mention(club)} and {mention(other)} are {'now' if value else 'no longer'} {_SINGULARS[aspect]}"
    )


def play_club(rules: Rules, scene: Scene) -> Asking[None]:
    club = yield from _which_club(rules, scene)
    founded = club not in scene.before
    changes = {key: value for key, value in scene.settings.items() if key != "name"}
    scene.title(f"{mention(club)} · {rules.actions['club'].title}", "full")
    if founded and not changes:
        for key, prompt in (
            ("place", "Where does it meet?"),
            ("size", "How many belong to it?"),
            ("members", "Who are its members? Put commas between names."),
        ):
            changes[key] = yield from scene.text(Text(id=key, prompt=prompt, optional=True))
    elif not changes:
        changes = yield from _ask_change(rules, scene, club)
    # Members first, so that one of them can be named as a mole in the same breath.
    for key in sorted(changes, key=lambda key: key in (MOLE, "cleared", "leave")):
        change(rules, scene, club, key, changes[key])
    if founded:
        scene.title(f"{mention(club)} · a new club", "full")
    else:
        title_changes(scene, scene.record.title)


def _found(rules: Rules, scene: Scene, name: str) -> str:
    """A club that the pack knows comes with its leader."""
    club = scene.introduce(name, "faction")
    for known in rules.clubs:
        if known.leader and known.name.casefold() == name.casefold():
            scene.set(club, "leader", known.leader)
            scene.say(f"{mention(club)} is run by {known.leader}")
    return club


def _which_club(rules: Rules, scene: Scene) -> Asking[str]:
    name = clean_line(scene.settings.get("name", ""))
    name = name or next(
        (who for who in (scene.other, scene.request.actor) if who and is_club(scene, who)), ""
    )
    if not name:
        options = [Option(club, scene.name(club)) for club in scene.present("faction")]
        options.append(Option("new", "A new club"))
        options += [Option(one.name, one.name, one.about) for one in rules.clubs if not scene.find(one.name)]
        name = yield from scene.choose(Choose(id="club", prompt="Which club?", options=tuple(options)))
        if name == "new":
            name = yield from scene.text(Text(id="name", prompt="What is the club called?"))
    club = scene.find(name) or _found(rules, scene, name)
    if not is_club(scene, club):
        raise Refusal(f"{scene.name(club)} is not a club.")
    scene.involve(club)
    return club


def _ask_change(rules: Rules, scene: Scene, club: str) -> Asking[dict[str, str]]:
    members, secret = tied(scene, club, MEMBER), moles(scene, club)
    infiltrated = bool(scene.world.get(club, INFILTRATED))
    among = {
        "leave": members,
        MOLE: [who for who in members if who not in secret],
        "cleared": secret,
        "neutral": tied(scene, club, ALLY) + tied(scene, club, RIVAL),
    }
    labels = {**_PEOPLE_CHANGES, **_CLUB_CHANGES, **FACTS}
    labels[INFILTRATED] = f"The club is {'no longer' if infiltrated else 'secretly'} {{villain}}'s"
    options = tuple(
        Option(key, label.format(villain=rules.villain))
        for key, label in labels.items()
        if among.get(key, True)
    )
    key = yield from scene.choose(
        Choose(id="change", prompt=f"What changes at {mention(club)}?", options=options)
    )
    if key == INFILTRATED:
        return {key: str(not infiltrated)}
    if key in FACTS:
        question = Text(id=key, prompt=FACTS[key], default=scene.world.get(club, key, ""))
        return {key: (yield from scene.text(question))}
    if key in ("allies", "rivals"):
        others = ", ".join(scene.name(other) for other in scene.present("faction") if other != club)
        question = Text(
            id=key, prompt="Which club? A new name founds one.", notes=(others,) if others else ()
        )
        return {key: (yield from scene.text(question))}
    people = among.get(key) or [who for who in scene.present() if who not in members]
    return {
        key: (
            yield from scene.who(Who(id=key, prompt="Who?", candidates=tuple(people), new=key == "members"))
        )
    }
