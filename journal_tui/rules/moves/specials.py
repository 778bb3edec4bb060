"""The named effects: what a pack can ask for with `special`, but couldn't spell out as data."""

from journal_tui.errors import Refusal
from journal_tui.rules.interface.arguments import read_flag
from journal_tui.rules.interface.questions import Choose, Option, Text
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.moves.character import (
    GIFTS,
    GOALS,
    SPELLS,
    TALENTS,
    TAUGHT,
    UNREADABLE,
    goal_item,
    names_by_id,
    spell_item,
    talent_item,
)
from journal_tui.rules.moves.pack import Effect, Rules, name_of
from journal_tui.rules.moves.turn import Turn
from journal_tui.story.changes import Item
from journal_tui.story.world import tie_key

OWN = "own"
TALENT_KEYS = ("talent", "character-move", "move")


def setting_keys(rules: Rules, special: str) -> tuple[str, ...]:
    return {
        "spoil-object": ("object",),
        "learn-spell": ("spell", "name"),
        "learn-from-other": ("spell",),
        "learn-talent": (*TALENT_KEYS, "name", "case", "tied"),
        "raise-stat": (rules.characters.stat_word,),
        "choose-playbook": (rules.characters.playbook_word,),
        "change-playbook": (rules.characters.playbook_word, "keep-gift"),
        "add-goal": ("goal",),
        "complete-goal": ("goal",),
    }.get(special, ())


def obstacle(turn: Turn, effect: Effect) -> str:
    rules, me = turn.rules, turn.me
    match effect.special:
        case "learn-from-other" if turn.other and me.tie(turn.other, TAUGHT):
            return f"{me.name} has already learned a spell from {turn.them}"
        case "learn-from-other" if not _teachable(turn):
            return f"{me.name} has no new spell to learn from {turn.them}"
        case "raise-stat" if all(me.number(key) >= stat.max for key, stat in rules.stats.items()):
            return f"every {rules.characters.stat_word} is at its highest"
        case "shrug-off":
            picked = [part for choice in turn.picked for part in choice.effects]
            harmful = any(part.gain in rules.conditions for part in rules.reach(picked))
            return "" if harmful else "this move brings nothing to avoid"
    return ""


def apply(turn: Turn, effect: Effect) -> Asking[list[Effect]]:
    """Returns the effects that it sets off. `shrug-off` acts when it is picked, so has nothing left to do."""
    match effect.special:
        case "take-effect":
            return _take_effect(turn)
        case "spoil-object":
            _spoil_object(turn)
        case "learn-spell":
            yield from _learn_spell(turn, effect.kinds)
        case "learn-from-other":
            yield from _learn_from_other(turn)
        case "learn-talent":
            yield from _learn_talent(turn)
        case "raise-stat":
            return (yield from _raise_stat(turn))
        case "choose-playbook":
            yield from _choose_playbook(turn)
        case "change-playbook":
            yield from _change_playbook(turn)
        case "add-goal":
            goal = yield from turn.scene.text(Text(id="goal", prompt="What is the goal?"))
            turn.scene.put(turn.me.who, GOALS, goal_item(goal))
            turn.note(f"new goal: {goal}")
        case "complete-goal":
            yield from _complete_goal(turn)
    return []


def _take_effect(turn: Turn) -> list[Effect]:
    if turn.worked:
        return []
    turn.worked = True
    turn.note(f"{turn.spell['name'] if turn.spell else 'it'} takes effect")
    spell = turn.rules.spells.get(turn.spell["id"]) if turn.spell else None
    return spell.effects if spell else []


def _spoil_object(turn: Turn) -> None:
    if turn.object:
        turn.scene.put(turn.me.who, UNREADABLE, goal_item(turn.object))
    turn.note(f"{turn.object or 'the object'} can't be read again")


def _listed_or_own(turn: Turn, what: str, listed: list[Option]) -> Asking[str]:
    own = Option(OWN, f"A {what} of your own")
    key = yield from turn.scene.choose(Choose(id="learn", prompt=f"Which {what}?", options=(*listed, own)))
    return (yield from turn.scene.text(Text(id="name", prompt="What is it called?"))) if key == OWN else key


def _learn(turn: Turn, field: str, item: Item) -> None:
    me = turn.me
    if item["id"] in (me.spells() if field == SPELLS else names_by_id(me.items(field))):
        raise Refusal(turn.scene.fill(f"{me.name} already knows {item['name']}."))
    turn.scene.put(me.who, field, item)
    turn.note(f"learns {item['name']}")


def _learn_spell(turn: Turn, kinds: list[str]) -> Asking[None]:
    rules, known = turn.rules, turn.me.spells()
    listed = [
        Option(key, name_of(rules.spells, key), spell.about)
        for key, spell in rules.spells.items()
        if key not in known and (not kinds or spell.kind in kinds)
    ]
    name = turn.setting("spell", "name") or (yield from _listed_or_own(turn, "spell", listed))
    item = spell_item(rules, name, kinds[-1] if kinds else "")
    if kinds and item["kind"] not in kinds and item["id"] not in known:
        raise Refusal(f"{item['name']} is {item['kind']}, and this teaches only {' or '.join(kinds)} spells.")
    _learn(turn, SPELLS, item)


def _teachable(turn: Turn) -> dict[str, Item]:
    theirs, mine = turn.me.about(turn.other).spells() if turn.other else {}, turn.me.spells()
    return {key: item for key, item in theirs.items() if key not in mine}


def _learn_from_other(turn: Turn) -> Asking[None]:
    scene, me, spells = turn.scene, turn.me, _teachable(turn)
    if turn.other and spells:
        options = tuple(Option(key, item["name"]) for key, item in spells.items())
        key = yield from scene.choose(Choose(id="spell", prompt="Learn which spell?", options=options))
        taught = tie_key(turn.other, TAUGHT)
        scene.rely(me.who, taught, "empty", f"{me.name} had not yet learned a spell from {turn.them}")
        scene.rely(turn.other, SPELLS, "has", f"{turn.them} knew {spells[key]['name']}", key)
        scene.set(me.who, taught, True)
        _learn(turn, SPELLS, spells[key])


def _yes_or_no(turn: Turn, key: str, prompt: str, yes: Option, no: Option, default: Option) -> Asking[bool]:
    if key in turn.scene.settings:
        return read_flag(key, turn.scene.settings[key])
    question = Choose(id=key, prompt=prompt, options=(yes, no), default=default.id, assume=True)
    return (yield from turn.scene.choose(question)) == yes.id


def _learn_talent(turn: Turn) -> Asking[None]:
    rules, known = turn.rules, names_by_id(turn.me.items(TALENTS))
    listed = [
        Option(key, name_of(rules.talents, key), talent.about)
        for key, talent in rules.talents.items()
        if key not in known
    ]
    name = turn.setting(*TALENT_KEYS, "name") or (yield from _listed_or_own(turn, "talent", listed))
    item = talent_item(rules, name)
    if item["id"] not in rules.talents:
        prompt = f"In what narrow case does it give {rules.characters.talent_bonus:+}?"
        case = yield from turn.scene.text(Text(id="case", prompt=prompt, optional=True))
        yes = Option("tied", "Tied to an object or a spell", "it can be given up to cancel a cost")
        tied = yield from _yes_or_no(turn, "tied", "What is it?", yes, Option("innate", "A knack"), yes)
        item = talent_item(rules, name, case, tied)
    _learn(turn, TALENTS, item)


def _raise_stat(turn: Turn) -> Asking[list[Effect]]:
    rules, me, word = turn.rules, turn.me, turn.rules.characters.stat_word
    options = tuple(
        Option(key, name_of(rules.stats, key), f"{me.number(key):+} to {me.number(key) + 1:+}")
        if me.number(key) < stat.max
        else Option(key, name_of(rules.stats, key), blocked=f"it is already {stat.max:+}")
        for key, stat in rules.stats.items()
    )
    key = yield from turn.scene.choose(Choose(id=word, prompt=f"Raise which {word}?", options=options))
    if not key:
        return []
    highest = rules.stats[key].max
    turn.scene.rely(me.who, key, "at-most", f"{me.name} had {key} below {highest:+}", highest - 1)
    return [Effect(gain=key)]


def _choose_playbook(turn: Turn) -> Asking[None]:
    rules, word = turn.rules, turn.rules.characters.playbook_word
    options = tuple(
        Option(
            key,
            name_of(rules.playbooks, key),
            book.about,
            f"it is their {word} now" * (key == turn.me.playbook),
        )
        for key, book in rules.playbooks.items()
    )
    turn.new_playbook = yield from turn.scene.choose(
        Choose(id=word, prompt=f"To which {word}?", options=options)
    )


def _change_playbook(turn: Turn) -> Asking[None]:
    if not turn.new_playbook:
        yield from _choose_playbook(turn)
    rules, scene, me, old = turn.rules, turn.scene, turn.me, turn.me.playbook
    if not turn.new_playbook:
        return
    scene.set(me.who, rules.characters.playbook_word, turn.new_playbook)
    turn.note(f"joins {name_of(rules.playbooks, turn.new_playbook)}")
    if old and rules.playbooks[old].gift:
        name, purge = name_of(rules.playbooks, old), Option("purge-gift", "It is purged")
        keep = Option("keep-gift", "It stays", "beside the new one")
        if (yield from _yes_or_no(turn, "keep-gift", f"And the gift of {name}?", keep, purge, purge)):
            scene.put(me.who, GIFTS, {"id": old, "name": name})
            turn.note(f"keeps the gift of {name}")
        else:
            scene.drop(me.who, GIFTS, old)
            turn.note(f"the gift of {name} is purged")


def _complete_goal(turn: Turn) -> Asking[None]:
    scene, me = turn.scene, turn.me
    goals = names_by_id(me.items(GOALS))
    options = tuple(Option(key, text) for key, text in goals.items())
    question = Choose(id="goal", prompt="Does this complete a goal?", options=options, optional=True)
    if key := (yield from scene.choose(question)):
        scene.rely(me.who, GOALS, "has", f"{me.name} had the goal “{goals[key]}”", key)
        scene.drop(me.who, GOALS, key)
        turn.note(f"goal complete: {goals[key]}")
