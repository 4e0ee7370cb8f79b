"""What commands are made of: their definition, shared options and autocomplete."""

from hauberk.campaign.context import Context
from hauberk.commands.cog import (
    Answer,
    Choice,
    Cog,
    Help,
    MemberId,
    Options,
    Report,
    Upload,
    announce,
    log_privately,
)

__all__ = [
    "Answer",
    "Choice",
    "Cog",
    "Context",
    "Help",
    "MemberId",
    "Options",
    "Report",
    "Upload",
    "announce",
    "log_privately",
]
