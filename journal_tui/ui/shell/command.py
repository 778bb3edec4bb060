"""What a command is."""

from typing import NamedTuple


class Command(NamedTuple):
    name: str
    """What the settings file calls it."""
    title: str
    handler: str
    """`module:function` under `ui.features`."""
    key: str = ""
    help: str = ""
    footer: str = ""
    """Its word in the footer, for the few that are shown there."""
    anywhere: bool = False
    """It works on the start screen too, so it takes nothing that needs an open campaign."""
    in_reference: bool = False
    """It leaves the keyboard with the reference. Any other command goes back to the chapter first."""
    system: str = ""
    """It is listed only in a campaign whose game, or a companion, has this system."""
