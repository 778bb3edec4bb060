"""One move from start to end: who, the cost, the roll, the choices, and what follows."""

from journal_tui.errors import Refusal
from journal_tui.prose.phrases import capital
from journal_tui.rules.interface.arguments import read_flag, slug
from journal_tui.rules.interface.questions import Choose, Option, Text
from journal_tui.rules.interface.scene import Asking
from journal_tui.rules.moves import effects, follow_ups, rolling, specials
from journal_tui.rules.moves.character import MAY, NEXT, SPELLS, UNREADABLE, FollowUp, names_by_id
from journal_tui.rules.moves.offers import not_now, unaffordable
from journal_tui.rules.moves.pack import Move, Outcome, Rules, name_of
from journal_tui.rules.moves.turn import Turn
from journal_tui.rules.moves.wording import thing
from journal_tui.story.records import mention
from journal_tui.story.world import tie_key

TAKE_UP = "follow-up"
"""The setting that, when false, leaves an owed or suggested move waiting."""


def setting_keys(rules: Rules, move: Move) -> list[str]:
    reach = list(rules.reach(rules.effects_of(move)))
    keys = ["describe", TAKE_UP, *move.flags, *(["spell", "object"] if move.casts else [])]
    if move.stat or any(effect.play for effect in reach):
        keys += ["bonus", *rolling.help_keys(rules), *(["talent"] if rules.characters.talent_bonus else [])]
    if move.stat and move.stat not in rules.stats:
        keys.append(rules.characters.stat_word)
    keys += [key for key, condition in rules.conditions.items() if condition.described]
    keys += [key for effect in reach for key in specials.setting_keys(rules, effect.special or "")]
    return list(dict.fromkeys([*keys, *(["surrender"] if rules.characters.talent_bonus else [])]))


def play(turn: Turn, key: str) -> Asking[None]:
    rules, scene, me, move = turn.rules, turn.scene, turn.me, turn.rules.moves[key]
    if scene.other == me.who:
        raise Refusal(scene.fill(f"{me.name} can't be their own other party."))
    _title(turn, key)
    queue = yield from _open(turn, key)
    turn.flags = {flag: read_flag(flag, turn.setting(flag)) for flag in move.flags}
    turn.flags |= turn.follow_up.flags if turn.follow_up else {}
    if not (move.free_follow_up and turn.follow_up):
        yield from effects.apply(turn, move.cost)
    yield from _resolve(turn, key)
    played = {key}
    while turn.to_play:
        more = turn.to_play.pop(0)
        if more in rules.moves and more not in played:
            played.add(more)
            turn.flags = dict.fromkeys(rules.moves[more].flags, False) | turn.flags
            yield from _resolve(turn, more)
    if turn.follow_up:
        yield from _pay_off(turn, turn.follow_up)
    follow_ups.store(turn, first=queue == NEXT)
    scene.record.lines.sort(key=lambda line: line.role == "prompt")


def _title(turn: Turn, key: str) -> None:
    rules, other = turn.rules, turn.scene.other
    parts = [turn.me.name, name_of(rules.moves, key), turn.spell["name"] if turn.spell else ""]
    parts += [turn.setting("describe"), mention(other) if other else ""]
    parts += [rules.result_name(turn.result)] if turn.result else []
    turn.scene.title(" · ".join(filter(None, parts)), "full" if rules.moves[key].anytime else "brief")


def _open(turn: Turn, key: str) -> Asking[str]:
    """Settles the other party and the follow-up, if the move may be played. Returns the latter's queue."""
    rules, scene, me, move = turn.rules, turn.scene, turn.me, turn.rules.moves[key]

    def find() -> tuple[str, FollowUp | None]:
        queue, found = me.follow_up_for(key, scene.other)
        declined = queue != NEXT and not read_flag(TAKE_UP, turn.setting(TAKE_UP) or "true")
        return ("", None) if declined else (queue, found)

    queue, follow_up = find()
    scene.other = scene.other or (follow_up.other if follow_up else None)
    reason = not_now(me, key, scene.other) or unaffordable(me, key, scene.other, follow_up)
    if reason:
        scene.refuse(reason)
    if move.other_tie or move.other != "optional":
        people = me.holders(move.other_tie) if move.other_tie else turn.anyone()
        able = [who for who in people if not unaffordable(me, key, who, follow_up)]
        among = able if able and (move.other_tie or (move.cost and not follow_up)) else None
        optional = move.other == "ask" and not move.other_tie
        yield from scene.other_party(f"{name_of(rules.moves, key)}: with whom?", among, optional)
    if not reason and (reason := unaffordable(me, key, scene.other, follow_up)):
        scene.refuse(reason)
    turn.other, turn.follow_up = scene.other, follow_up
    scene.involve(scene.other)
    if move.other_tie and scene.other and (source := me.source_of(scene.other, move.other_tie)):
        why = f"{turn.them} was {thing(rules, source)} of {me.name}"
        scene.rely(me.who, tie_key(scene.other, source), "filled", why)
    if follow_up:
        follow_ups.take_up(turn, queue, follow_up)
    if queue != NEXT and not move.anytime:
        scene.rely(me.who, NEXT, "empty", f"{me.name} had no move that must come next")
        for suggestion in me.items(MAY):
            scene.drop(me.who, MAY, suggestion["id"])
    return queue


def _resolve(turn: Turn, key: str) -> Asking[None]:
    rules, move = turn.rules, turn.rules.moves[key]
    if move.casts:
        yield from _choose_spell(turn)
    _title(turn, key)
    yield from _outcome(turn, move, move, name_of(rules.moves, key), rolled=False)
    spell = rules.spells.get(turn.spell["id"]) if turn.spell else None
    if move.stat:
        yield from rolling.roll(turn, move)
        _title(turn, key)
        turn.begin()
        yield from effects.apply(turn, rules.results[turn.result].effects)
        outcome = rules.outcome(spell.on if spell and spell.on else move.on, turn.result)
        yield from _outcome(turn, move, outcome, capital(rules.result_name(turn.result)), rolled=True)
    turn.begin()
    kind = rules.spell_kinds.get(turn.spell["kind"]) if turn.spell and move.casts else None
    yield from effects.apply(turn, [*move.after, *(kind.after if kind else [])])


def _outcome(turn: Turn, move: Move, outcome: Outcome, heading: str, rolled: bool) -> Asking[None]:
    rules = turn.rules
    turn.label = ""
    turn.begin(outcome.text)
    yield from effects.apply(turn, outcome.effects)
    own = rules.listed(outcome)
    also = {
        key: choice
        for key, choice in rules.shared(rules.results[turn.result].also if rolled else []).items()
        if key not in own and key not in move.skip and not effects.obstacle(turn, choice)
    }
    prompt = f"{heading}: {outcome.text or 'what happens?'}"
    picked = yield from effects.pick(turn, "choice", prompt, own | also, outcome.picks, optional=not own)
    gifts = turn.me.gifts() if rolled and move.gift and turn.result != rules.bands()[-1] else []
    given = []
    for key in gifts:
        if gift := rules.playbooks[key].gift:
            prompt = f"The gift of {name_of(rules.playbooks, key)}: {gift.text or 'pick one'}"
            given.append(
                (gift, (yield from effects.pick(turn, "gift", prompt, rules.listed(gift), gift.picks)))
            )
    yield from effects.apply_picked(turn, picked)
    for gift, chosen in given:
        turn.begin()
        yield from effects.apply(turn, gift.effects)
        yield from effects.apply_picked(turn, chosen)


def _choose_spell(turn: Turn) -> Asking[None]:
    rules, scene, me = turn.rules, turn.scene, turn.me
    known, allowed = me.spells(), turn.follow_up.spells if turn.follow_up else []
    allowed = [key for key in allowed if key in known]
    only = f"this follow-up takes {' or '.join(known[key]['name'] for key in allowed)}"
    options = [
        Option(key, item["name"], rules.spells[key].about if key in rules.spells else "", only * barred)
        for key, item in known.items()
        for barred in [bool(allowed) and key not in allowed]
    ]
    wanted = slug(turn.setting("spell"))
    if wanted in rules.spells and wanted not in known:
        raise Refusal(scene.fill(f"{me.name} doesn't know {name_of(rules.spells, wanted)}."))
    key = yield from scene.choose(Choose(id="spell", prompt="Which spell?", options=tuple(options)))
    if not key:
        raise Refusal(scene.fill(f"{me.name} knows no spells."))
    turn.spell, spell = known[key], rules.spells.get(key)
    scene.rely(me.who, SPELLS, "has", f"{me.name} knew {known[key]['name']}", key)
    if spell and spell.target:
        turn.other = yield from scene.other_party(f"{known[key]['name']}: on whom?")
    if spell and spell.object:
        turn.object = yield from scene.text(Text(id="object", prompt="On what object?", optional=True))
        if slug(turn.object) in names_by_id(me.items(UNREADABLE)):
            scene.refuse(f"{me.name} can't read {turn.object} again.")
        if turn.object:
            why = f"{me.name} could still read {turn.object}"
            scene.rely(me.who, UNREADABLE, "lacks", why, slug(turn.object))


def _pay_off(turn: Turn, follow_up: FollowUp) -> Asking[None]:
    hit = bool(turn.result) and turn.result != turn.rules.bands()[-1]
    reached = {"any", turn.result, "works" if turn.worked else "fails", "hit" if hit else ""}
    turn.other, turn.label = follow_up.asker, ""
    turn.begin()
    for key, pay_off in follow_up.on.items():
        if key in reached:
            yield from effects.apply(turn, pay_off)
