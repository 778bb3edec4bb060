"""The language that a campaign is written in. Spelling, quotes and the exports follow it."""

from contextlib import suppress

from journal_tui.errors import Refusal
from journal_tui.journal.campaign import Campaign
from journal_tui.paths import settings_path
from journal_tui.prose.languages import language_code, read_language

LANGUAGE = "language"
"""The key among the campaign's settings, and the name in the writer's settings file."""


def own_language(campaign: Campaign) -> str:
    """Empty if it has none, and so follows the writer's setting."""
    stored = campaign.settings.get(LANGUAGE)
    if stored is None and isinstance(facts := campaign.settings.get("publishing"), dict):
        stored = facts.get(LANGUAGE)  # where 1.0.0 kept it, for the exports alone
    return (language_code(stored) or "") if isinstance(stored, str) else ""


def language_of(campaign: Campaign, default: str = "") -> str:
    """A code such as `de` or `pt-BR`. Without a `default`, the settings file is read for one."""
    return own_language(campaign) or language_code(default) or _usual_language()


def set_language(campaign: Campaign, typed: str) -> None:
    """By code or by name. With nothing, the campaign follows the writer's setting again."""
    code = read_language(typed) if typed.strip() else ""
    if code != campaign.settings.get(LANGUAGE):
        with campaign.edit("changing the language"):
            campaign.set_setting(LANGUAGE, code)


def _usual_language() -> str:
    """The app says what is wrong with the settings file. Here a mistake only leaves English."""
    import tomllib

    from journal_tui.decoding import decode_text, plain_spaces

    with suppress(OSError, Refusal):
        for line in decode_text(settings_path().read_bytes(), "settings.toml").text.splitlines():
            if line.lstrip().startswith("["):
                break
            with suppress(ValueError):
                typed = tomllib.loads(plain_spaces(line)).get(LANGUAGE) if LANGUAGE in line else None
                if code := language_code(str(typed or "")):
                    return code
    return "en"
