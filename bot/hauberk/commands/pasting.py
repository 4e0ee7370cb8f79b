"""Stat blocks as they reach a command: typed in an option or a box, or in an uploaded file."""

from functools import partial
from pathlib import PurePath
from typing import Annotated

from hauberk.campaign.context import Context
from hauberk.commands.cog import Help, Upload
from hauberk.reply import text_box
from hauberk.spreadsheets.read import NOT_TEXT, decode_text
from hauberk_rules import statblocks
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.statblocks.cleaning import LONGEST

Blocks = Annotated[
    str, Help("One or more stat blocks; leave out for a box that takes many lines", longest=LONGEST)
]
BlockFile = Annotated[Upload, Help("A text file of stat blocks, for more than the box holds")]
ChosenHitDice = Annotated[str, Help("Which hit dice, where a block offers several; by default the least")]

PROMPT = text_box("Paste stat blocks", "Orcs (4): AC 6; HD 1; hp 5 each; THAC0 19; #AT 1; Dmg 1-8")

_TEXT_SUFFIXES = ("", ".txt", ".text", ".md")
_LARGEST_FILE = 4 * (LONGEST + 1)  # no character, nor a byte order mark, takes more than four bytes


def text_or_file(text: str | None, file: Upload | None) -> str | Upload | None:
    if text and file:
        raise Refusal("Give text or a file, not both.")
    return file or text


def read_blocks(ctx: Context, source: str | Upload, hd: str | None) -> list[statblocks.Reading]:
    weapons = list(ctx.records.rules().weapons())
    text, doubts = read_text(ctx, source)
    first, *rest = ctx.jobs.calculate(partial(statblocks.read, hd=hd), text, weapons, length="quick")
    return [replace(first, assumed=(*first.assumed, *doubts)), *rest]


def read_text(ctx: Context, source: str | Upload) -> tuple[str, list[str]]:
    """The text, and any doubt about it: a code page is only ever a guess."""
    if isinstance(source, str):
        return source, []
    if PurePath(source.name).suffix.lower() not in _TEXT_SUFFIXES:  # RTF and HTML would decode, tags and all
        raise Refusal(NOT_TEXT)
    if (size := source.size) > _LARGEST_FILE:
        raise Refusal(f"At most {LONGEST:,} characters are read at once; that file has {size:,} bytes.")
    text, encoding = ctx.jobs.calculate(decode_text, ctx.jobs.wait(source.read), length="quick")
    return text, [] if encoding.startswith("UTF") else [f"the file was read as {encoding}"]
