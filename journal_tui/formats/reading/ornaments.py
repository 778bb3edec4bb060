"""Lines that stand for a scene break."""

import re

FLEURON = "❦"

_SIGNS = "~+=•·∙°§¤†‡※⁂⁕⁎⁑∗∞◊○●◦■□▪▫◆◇◈❖★☆☙❦❧✢-❋〜～＊⸻"
_RULE = re.compile(r"[*#\-_\s]+")
_ORNAMENT = re.compile(
    rf"(?=.*[{_SIGNS}])[{_SIGNS}*#<>_–—\s-]+|[-~*–— ]*(?:[oO0] ?){{3,}}[-~*–— ]*(?<![o ]o)(?<!OO)(?<!00)"
    r"|[-~*–— ]*o[O0]o[-~*–— ]*|[-~–—]+ ?[oO0xX] ?[-~–—]+|[–—](?: ?[–—]){2,}|(?:<> ?){2,}|[xX](?: [xX]){2,}"
)
_LONGEST = 80


def is_rule(line: str) -> bool:
    """Made of the signs that Markdown and manuscripts both use for a break, so there is nothing to guess."""
    return _RULE.fullmatch(line) is not None


def is_ornament(line: str) -> bool:
    return len(line) <= _LONGEST and _ORNAMENT.fullmatch(line) is not None
