"""Where today's rules are meant to differ from 1.0.0's. Each needs a reason that a user would accept."""

import re
from typing import NamedTuple


class Correction(NamedTuple):
    why: str
    game: str
    """This and the rest are patterns to search for."""
    layer: str = ""
    inputs: str = ""
    """In the step's inputs, as a failure prints them."""
    line: str = ""
    """In a line of the difference, as a failure prints it."""
    rules: str = ""
    """In "held" or "present"."""


_MOVES = "boarbristle|my-game|night-ferry|hedge-witches"
_STEP_DICE = "boogie-knights|disco-squires"
_DATASWORN = "-like|datasworn"

CORRECTIONS: list[Correction] = [
    Correction(
        "A condition that is taken again reads as English.",
        _MOVES,
        "wording",
        line=r"lready has .*, now .*( too many|till has )",
    ),
    Correction(
        "An unopposed action's odds say what difficulty they assume.",
        _STEP_DICE,
        "offers",
        line=r'^offers\[unopposed\]\.modifier: was "(.*)", now "\1 vs \d+"$',
    ),
    Correction(
        "The chronicle's sentences take turns over the year, its figures are detail, and study is foretold.",
        "arcane-academy",
        "wording",
        line=r"^cards|^offers\[(move|study)\]\.words\[1\]",
    ),
    Correction(
        "The rulings tell of the play-off.", "arcane-academy", "wording", line="^rules", rules="present"
    ),
    Correction(
        "The chance in the exam is a secret, as it may depend on a card in hand.",
        "arcane-academy",
        "wording",
        line=r"^sheet\[\d+\]\[5\]: was false, now true",
    ),
    Correction(
        "A chapter that is named for an exam is renamed when that is replaced.",
        "arcane-academy",
        "state",
        line=r'^chapter: was "(\w+): .*", now "\1: ',
    ),
    Correction(
        "Study shows the chance of a useful card, and a move that leaves the exam's chance alone shows none.",
        "arcane-academy",
        "offers",
        line=r'^offers\[study\]\.(modifier|odds)|\.modifier: was "exam"|\.odds.*"pass the exam.*, now \[\]$',
    ),
    Correction(
        "The board's decks are stored as every deck is. Their order and what is drawn are still compared.",
        "arcane-academy",
        "records",
        line=r'\[(deck|drawn)/|"key": "(deck|drawn|cards-out)/',
    ),
    Correction(
        "A character who is to be dealt at random may be stored as such.",
        "arcane-academy",
        "state|records",
        r'"do": "adjust".*"character"',
        r'pick\b.*now "random"$',
    ),
    Correction(
        "The form for an edit by hand follows the order of the sheet, and health is stored last.",
        "arcane-academy",
        "questions|wording|records",
        r'"do": "adjust"',
        r"^(form|cards|refusals)\b",
    ),
    Correction(
        "Every row of the sheet names its field, and a heading starts with a capital.",
        "arcane-academy",
        "wording",
        line=r'^sheet\[\d+\](\[2\]: was ""|\[0\]: was "the )',
    ),
    Correction(
        "Nothing reads the same whether it is stored as empty, as 0 or not at all.",
        _STEP_DICE,
        "state",
        line=r'^stored\.[^:]*: was (\[\]|0|""|"\(absent\)"), now (0|false|"\(absent\)")$',
    ),
    Correction(
        "A quality that is marked as music later keeps the mark in a field of its own. The JSON is compared.",
        _STEP_DICE,
        "state",
        "music",
        r"^stored\..*qualities(\[\d+\]\.|/.*/)music:",
    ),
    Correction(
        "The app's forms follow the schema, and a roll's form takes a bonus. Every key is still taken.",
        _STEP_DICE,
        "questions",
        line=r"^(form|extras)\b",
    ),
    Correction(
        "The chance of a tie is shown apart from that of a failure. The chance of success is compared.",
        _STEP_DICE,
        "offers",
        line=r'\.odds\[1:\d\]: was \[("tie or failure [\d/]+")?\], now \["tie ',
    ),
    Correction(
        "For a club, or with no character, the moves that can't be played are listed in another order.",
        _STEP_DICE,
        "offers",
        r'"watch": \[(null|"(The Avalon|\w+ Larks)")',
    ),
    Correction(
        "Labels, hints and the rules' text are worded by the engine. What a card says is still compared.",
        _STEP_DICE,
        "wording",
        line=r"^(?!cards|status)",
    ),
    Correction(
        "Dice have a plus between them, the music mark follows them, and edits read as in every game.",
        _STEP_DICE,
        "wording",
        line=r"full dice: |♪|[Ee]dited by hand| → |against the rules|removed|are no longer (allies|rivals)",
    ),
    Correction(
        "An edit by hand stores the value that was typed, even an unchanged one, as in every game.",
        _STEP_DICE,
        "records",
        r'"do": "adjust"|"action": "club"',
        r"\.changes",
    ),
    Correction(
        "Descriptions, knock-outs and endings are in a brief export, and the exchange's winner tells.",
        _STEP_DICE,
        "wording",
        line=r'now .*"brief text: |what becomes of',
    ),
    Correction(
        "A description is prose above its card.",
        _STEP_DICE,
        "wording",
        '"(describe|reason)"',
        r'^cards\[0\]\[1:2\]: was \["full text: [^"]*"\], now \[\]$',
    ),
    Correction(
        "An option's label is left off where its effect says the same.",
        _MOVES,
        "wording",
        line=r'(?i)was \[?"full text: [^:"]*\b(\w+): ([^"]*\b\1\b[^"]*)"\]?, now \[?"full text: \2"',
    ),
    Correction("A roll says how well it went.", "", "records", line=r'\.roll\.grade: was "\(absent\)"'),
    Correction(
        "In today's pack a round lasts until everyone has acted. Format 1 still counts each exchange.",
        "boogie-knights",
        "state|records|wording",
        line=r"contest/(acted|rounds)|^json\.contest\.round|[Rr]ound \d",
        rules="present",
    ),
    Correction(
        "Today's pack also asks for each round's description, who else joins and who was there.",
        "boogie-knights",
        "questions",
        r'"again": "true"|"action": "(join|end-adventure|Join the Contest|End the Adventure)"',
        r'now .*"(describe|also|heroes)"|^saved',
        "present",
    ),
    Correction(
        "A progress roll's dice and odds read as in every game.",
        "",
        "wording",
        '"action": "track"',
        r"dice: Progress \d+ vs ",
    ),
    Correction("The game has a new table.", _STEP_DICE, "questions", line=r'was \[\], now \["news"\]$'),
    Correction(
        "A round against someone who has yielded was offered, and then refused.",
        _STEP_DICE,
        "offers",
        line=r"^offers\[extended\]\.available: was true",
    ),
    Correction(
        "What changes nothing isn't stored.",
        _STEP_DICE,
        "records",
        line=r'("amount": 0, "low": 0|"old": "d4", "new": "d4")\}\], now \[\]$',
    ),
    Correction(
        "A card relies on whatever the rules read.",
        _STEP_DICE,
        "records",
        line=r"\.relies",
    ),
    Correction(
        "A follow-up stores its pay-off as steps of format 2. What it then does is compared as it is played.",
        _MOVES,
        "state",
        line=r"^stored\..*\.(next|owed|may)\[\d+\]\.(on|after|flags|given|spells|only)\b",
    ),
    Correction(
        "A gift that was never kept leaves no empty list behind.",
        _MOVES,
        "state",
        line=r"^stored\..*\.gifts: was \[\]",
    ),
    Correction(
        "The app's forms for a sheet follow its schema, so their rows differ. Every key is still taken.",
        f"{_MOVES}|freeform|{_DATASWORN}",
        "questions",
        line=r"^form\[",
    ),
    Correction(
        "A setting that names no one is refused before any question.",
        _MOVES,
        "questions",
        r'"(favor|talent)": "(true|false)"',
    ),
    Correction(
        "Labels, hints and the rules' text are worded by the engine. What a card says is still compared.",
        f"{_MOVES}|freeform",
        "wording",
        line=r"^(?!cards)",
    ),
    Correction(
        "A card shows how full a meter is, names a playbook as the sheet does, and gives an offer a line.",
        f"{_MOVES}|freeform",
        "wording",
        line=r"\(-?\d+/\d+\)| → |For help|[Gg]ives up|lready has .*[Ss]till|[Ee]dited by hand|New goal",
    ),
    Correction(
        "A spell's object is in the card's title, so that it is kept whatever the result.",
        _MOVES,
        "wording",
        '"object"',
        r'^cards\[0\]\[0\]: was "brief title: ',
    ),
    Correction(
        "A roll's form can decline a follow-up's modifier, and give an NPC a house.",
        _MOVES,
        "questions",
        line=r'^extras\[.*: was \[\], now \[\["(follow-up-modifier|their-house)"',
    ),
    Correction(
        "The +1 from Get Out of Danger is for the threat, so where none was named it waits to be claimed.",
        "boarbristle",
        inputs='"action": "escape-danger"',
        line=r"may(\[0\]|\]\.item)\.(at|note):|^offers\[encounter\]|May: Encounter",
        rules="present",
    ),
    Correction(
        "What changes nothing isn't stored.",
        _MOVES,
        "records",
        line=r'"op": "(drop|put)".*"key": "(gifts|goals)"',
    ),
    Correction(
        "A card relies on whatever the rules read, and stores a follow-up in format 2.",
        _MOVES,
        "records",
        line=r"\.relies|\.item\.(on|after|flags|given|spells|only)\b",
    ),
    Correction(
        "What reads as nothing may be stored or not. The JSON, which is what it reads as, is still compared.",
        _DATASWORN,
        "state",
        line=r'^stored\..*: was ("\(absent\)"|0|false|""|\[\]), now ("\(absent\)"|0|false|""|\[\])$',
    ),
    Correction(
        "A value that is typed in is stored even if it is the usual one.",
        _DATASWORN,
        "state",
        '"do": "adjust"',
        r'^stored\..*: was "\(absent\)"',
    ),
    Correction(
        "A roll's form keeps showing a setting that was given, and a list of choices can be left to chance.",
        _DATASWORN,
        "questions",
        line=r"^extras\[|^asked\[(choice|cost)\]\.random: .* now true",
    ),
    Correction(
        "A bad number for a hit is turned down in the form, and no longer ends the move once the dice fall.",
        _DATASWORN,
        inputs='"on-hit": "(nonsense|99)"',
    ),
    Correction(
        "A card relies on whatever the rules read. The next move's add keeps to the limits of its field.",
        _DATASWORN,
        "records",
        line=r"\.relies|\[forward\]\.(low|high):|\.modifiers\[\d\]\.reason:",
    ),
    Correction(
        "An asset on a sheet keeps its name, so that it still has one if the rules lose it.",
        _DATASWORN,
        "state|records",
        line=r'assets(\[\d+\]|\]\.item)\.name: was "\(absent\)"',
    ),
    Correction(
        "A card names whoever's sheet it changed, its own character's first, and stores no change of 0.",
        _DATASWORN,
        "records",
        line=r'\.people\[|\[supply\]\.who:|"amount": 0, .*, now \[\]$',
    ),
    Correction(
        "An edit by hand stores what is typed, in the order given.",
        _DATASWORN,
        "records",
        '"do": "adjust"',
        r"\.changes\[",
    ),
    Correction(
        "The engine words the questions, the sheet and a card's changes. Rules and results are compared.",
        _DATASWORN,
        "wording",
        line=r'^(?!rules|cards\[\d+\]\[0\]: was "[^"]*(hit|miss|match)", now)',
    ),
    Correction(
        "In an Ironsworn fight, any roll takes or loses the initiative, and a progress roll ends the fight.",
        "ironsworn-like|classic",
        "state|records|offers",
        line=r"position\b|^offers\[take-decisive-action\]\.odds",
    ),
    Correction(
        "In Starforged, to enter a fight and not be in control is a bad spot, and a progress roll ends it.",
        "starforged",
        "state|records",
        "(?i)enter.the.fray|take.decisive.action",
        r"position\b",
    ),
    Correction(
        "Take Decisive Action is from a bad spot for one who has an objective and isn't in control.",
        _DATASWORN,
        "offers",
        line=r"^offers\[take-decisive-action\]\.odds",
    ),
    Correction(
        "A new track is asked its kind, which may be declined.",
        _DATASWORN,
        "questions",
        "(?i)start.(a.)?progress",
        r'"sort"|^saved: was "\(absent\)"',
    ),
    Correction(
        "Another journey or expedition can be started. The command line still takes the only one.",
        _DATASWORN,
        "questions",
        "(?i)undertake",
        r'"start-another"',
    ),
    Correction(
        "A change of 0 isn't stored and the initiative is, so those between them move up a place.",
        "ironsworn-like",
        "records",
        "reach-your-destination",
        r"\.changes\[(ticks\.|progress\])",
    ),
    Correction(
        "A meter at 0 can't pay for a missed suffer move, and the impact or the table can't be declined.",
        _DATASWORN,
        inputs="(?i)endure.(harm|stress)|takes.a.hit|withstand.damage",
        line=r"^asked\[\w+\]\.(blocked|optional|options|random)|^stuck|\"adjust\"|\"cost\"",
    ),
    Correction(
        "Healing is the default of its question, and what may be done instead on a match is an option.",
        _DATASWORN,
        "questions",
        line=r'^asked\[(adjust\]\.default: .* now "apply-|choice\]\.options\[2:2\]: was \[\], now \["3"\])',
    ),
    Correction(
        "A scene challenge's clock is on its track, so the scene no longer leads to starting one.",
        _DATASWORN,
        "state|records|offers",
        "(?i)begin.the.scene",
        r'"clock"',
    ),
    Correction(
        "A connection is asked its role, and a wrecked vehicle its cost. The command line declines both.",
        _DATASWORN,
        "questions",
        line=r'now \[.*"(role|trouble)"',
    ),
    Correction(
        "An impact that is marked already is no way to pay.",
        _DATASWORN,
        "questions",
        "(?i)endure.stress",
        r'^answers.*: was "\d", now null$',
    ),
]


def is_corrected(*found):
    return any(all(map(re.search, correction[1:], found)) for correction in CORRECTIONS)
