"""The arithmetic of a vault's rolls and tracks, which are read with or without the game's rules."""

TICKS_PER_BOX, FULL_TRACK, BEST_SCORE = 4, 40, 10
RANKS = {"troublesome": 12, "dangerous": 8, "formidable": 4, "extreme": 2, "epic": 1}
"""The ticks in one mark of progress."""


def result_of(score: int, challenge: list[int]) -> str:
    return ("miss", "weak", "strong")[sum(score > die for die in challenge)]


def boxes_text(ticks: int) -> str:
    boxes, over = divmod(ticks, TICKS_PER_BOX)
    return f"{boxes}{('', '¼', '½', '¾')[over]}/10"
