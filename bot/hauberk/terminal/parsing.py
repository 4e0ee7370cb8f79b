"""Reading a line as Discord would: `/attack target:Orc 1 weapon:long sword`."""

import asyncio
import os
import re
from pathlib import Path
from typing import Any

from hauberk.commands.cog import Command, MemberId, Option, Upload
from hauberk.dispatch.registry import COMMANDS, GROUPS
from hauberk_rules.errors import Refusal
from hauberk_rules.names import choose, either

# An option's name, or a whole value in quotes, within which nothing is a name.
_PART = re.compile(
    r'(?:^|(?<=:))\s*["“](?P<quoted>.*?)["”](?=\s+[\w-]+:|\s*$)|(?<!\S)(?P<name>[A-Za-z][\w-]*):'
)


def read_command(line: str) -> tuple[Command, str]:
    """The command, and the rest of the line."""
    word, rest = _first_word(line.removeprefix("/"))
    name = _exactly(word, [*GROUPS, *(name for name in COMMANDS if " " not in name)], "command")
    if name in GROUPS:
        word, rest = _first_word(rest)
        subcommands = [each.partition(" ")[2] for each in COMMANDS if each.startswith(f"{name} ")]
        name += f" {_exactly(word, subcommands, f'/{name} command')}"
    return COMMANDS[name], rest


def split_options(command: Command, text: str) -> dict[str, str]:
    """Each option's text. What comes before any name is under the empty one."""
    found, name, start = {}, "", 0
    for part in _PART.finditer(text):
        following = (part["name"] or "").lower()
        if following in command.options:
            found[name] = text[start : part.start()]
            if following in found:
                raise Refusal(
                    f"{following} is given twice. Put a value that holds “{following}:” in double quotes."
                )
            name, start = following, part.end()
    return found | {name: text[start:]}


def read_options(command: Command, text: str) -> dict[str, Any]:
    texts = split_options(command, text)
    unnamed = texts.pop("").strip()
    if unnamed:
        texts |= _unnamed(command, unnamed, texts)
    if missing := [name for name, option in command.options.items() if option.required and name not in texts]:
        raise Refusal(f"/{command.name} needs {', '.join(missing)}: {command.usage}")
    return {name: _value(command, command.options[name], text.strip()) for name, text in texts.items()}


def member_id(name: str) -> str:
    return "@" + re.sub(r"[^\w.-]", "", name.lower())


def _first_word(text: str) -> tuple[str, str]:
    word, *rest = text.split(maxsplit=1) or [""]
    return word, "".join(rest)


def _exactly(word: str, names: list[str], what: str) -> str:
    if not word:
        raise Refusal(f"Choose a {what}: {either(names, 20)}.")
    if (name := choose(word, names, what)) != word.lower():
        raise Refusal(f"There is no {what} “{word}”. Did you mean {name}?")
    return name


def _unnamed(command: Command, text: str, named: dict[str, str]) -> dict[str, str]:
    """Fill the required options in order, a word each; or else the first option."""
    free = [name for name in command.options if name not in named]
    wanted = [name for name in free if command.options[name].required]
    if not wanted and free and free[0] == next(iter(command.options)):
        wanted = free[:1]
    words = re.findall(r'"[^"]*"|\S+', text) if len(wanted) > 1 else [text]
    if len(words) > len(wanted):
        raise Refusal(f"Name the options, or put a value with spaces in double quotes: {command.usage}")
    return dict(zip(wanted, words, strict=False))


def _value(command: Command, option: Option, text: str) -> Any:
    if quoted := re.fullmatch(r'["“](.*)["”]', text):
        text = quoted[1]
    elif option.name not in ("text", "label", "file") and (
        stray := re.search(r"(?<!\S)([A-Za-z][\w-]*):(?=[^\s/])", text)
    ):
        raise Refusal(f"/{command.name} has no option {stray[1]}: {command.usage}")
    value = option.read(text)
    if option.kind is Upload:
        return _upload(Path(text).expanduser())
    return member_id(text) if option.kind is MemberId else value


def _upload(path: Path) -> Upload:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113 - Path's raises on a long name
        raise Refusal(f"There is no file {path} that can be read.")
    return Upload(path.name, path.stat().st_size, lambda: asyncio.to_thread(path.read_bytes))
