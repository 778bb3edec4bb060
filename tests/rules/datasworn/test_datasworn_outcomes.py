import pytest

from journal_tui.rules.plugins.datasworn.outcomes import read_outcome


def read(text):
    return read_outcome(text, ["wounded", "shaken"], ["health", "spirit", "supply"])


def applied(text):
    steps = [
        step for step in read(text).steps if step.sure and step.condition is None and len(step.ways) == 1
    ]
    return [effect[:3] for step in steps for effect in step.ways[0]]


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("You win or you draw. Take +2 momentum.", [("meter", "momentum", 2)]),
        ("Picture it (ask if unsure), and take +1 spirit.", [("meter", "spirit", 1)]),
        ("Mark progress, but suffer -1 supply.", [("progress", "", 1), ("meter", "supply", -1)]),
        ("It drags on; [Lose Momentum](move:x/y/z) (-2).", [("meter", "momentum", -2)]),
        ("Mark two ticks on your bonds legacy track.", [("legacy", "bond", 2)]),
    ],
)
def test_plain_sentences_are_applied(text, effects):
    assert applied(text) == effects


@pytest.mark.parametrize(
    "text",
    [
        "If the tide is out, take +1 momentum.",
        "If they agree, you have a guide. Take +1 momentum.",
        "You may suffer -1 supply.",
        "Take +1 momentum for each friend here.",
        "Take +1 momentum on a hit.",
        "Take up to +2 supply.",
        "Do not mark progress.",
        "When you next sail, take +1 momentum.",
        "Your allies take +1 spirit.",
        "Take +1 health for a mechanical companion.",
        "Suffer -1 supply or tell a lie.",
        "Take +1 momentum and reroll any dice.",
        "They take +1 momentum.",
    ],
)
def test_nothing_uncertain_is_applied(text):
    assert applied(text) == []


def test_two_costs_are_a_choice():
    [step] = read("You must suffer -1 supply or -2 momentum (your choice).").steps
    assert step.sure
    assert [[effect[1:3] for effect in way] for way in step.ways] == [[("supply", -1)], [("momentum", -2)]]


@pytest.mark.parametrize(
    ("lead", "wanted", "optional"),
    [
        ("Choose two.", 2, False),
        ("You may choose one.", 1, True),
        ("Look (ask if unsure). Choose one.", 1, False),
        ("If it is new, envision it. Then, choose one.", 1, False),
        ("If you agree, they help. Then, choose one.", 1, True),
    ],
)
def test_lists_of_choices(lead, wanted, optional):
    outcome = read(f"{lead}\n\n• Nap: Take +1 spirit\n• Eat: Take +1 health\n• Stare")
    assert (len(outcome.picks), outcome.wanted, outcome.optional) == (3, wanted, optional)


def test_otherwise_reverses_a_condition_that_the_sheet_can_settle():
    steps = read("If you are shaken, clear the impact and take +1 spirit. Otherwise, take +2 spirit.").steps
    assert [(step.sure, step.condition[:2]) for step in steps] == [
        (True, ("shaken", True)),
        (True, ("shaken", False)),
    ]


def test_an_if_and_otherwise_that_only_the_story_can_settle_is_a_choice():
    [step] = read("If you turn back, suffer -1 supply. Otherwise, take +1 momentum.").steps
    assert (step.sure, [way[0].key for way in step.ways]) == (True, ["supply", "momentum"])
