"""Where emphasis can be spelled with signs. Anywhere else it takes a pair of tags, such as `<em>`."""

SIGNS = {"strong": "**", "em": "*", "s": "~~", "mark": "=="}


def sign_fits(before: str, inner: str, after: str) -> bool:
    """Given the character on each side. Markdown takes `*Wait—*she` for two asterisks."""
    opens = inner[:1].isalnum() or not before.isalnum()
    closes = inner[-1:].isalnum() or not after.isalnum()
    return opens and closes and before != "*"
