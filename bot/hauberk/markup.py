"""The little of Discord's markdown that replies use, and how users' text is kept out of it."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache

from hauberk_rules.house import SECONDS

_BREAK = "\u200b"  # a space of no width
_MARKS = re.compile(r"[\\*_~|`\[\]<>#]|^[-+](?= )|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )", re.MULTILINE)
# Where a mention, a link or an invite would be recognised. No backslash stops those.
_LIVE = re.compile(r"(?<=[@<])(?=\S)|(?<=:)(?=/)|(?<=\w\.)(?=[^\W\d]{2})")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_TOKEN = re.compile(
    r"\\(.)|(\*\*|~~|`)|^(-# |### )|<@[&@]?([^>\s]+)>|<(#[^>\n]+)>|<t:(\d+):f>|([^\\*~`<\n]+|.)",
    re.MULTILINE | re.DOTALL,
)
MENTION = re.compile(r"<@(?!&)([^>\s\u200b]+)>")  # of a member, by id
_LINK = re.compile(r"(<(?:@[^>\s\u200b]+|#[^>\n]+)>)")
_STYLES = {"**": "bold", "~~": "strike", "`": "cyan", "-# ": "dim", "### ": "bold underline"}


@lru_cache(maxsize=2_048)
def escape(text: str) -> str:
    """Make text show as itself: no formatting, mention, link or terminal escape."""
    return _MARKS.sub(r"\\\g<0>", _LIVE.sub(_BREAK, _CONTROL.sub(" ", text)))


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def mention(member: str) -> str:
    return f"<@{member}>"


def in_channel(channel: str) -> str:
    """A link to it. The terminal's channels are names, which must not end the link early."""
    return f"<#{channel.replace('>', '')}>"


def moment(seconds: int) -> str:
    """Discord shows it in each reader's own time."""
    return f"<t:{seconds}:f>"


def utc(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S} UTC"


def struck_out(markup: str) -> str:
    """Strike out whole lines, whatever they hold. A mention stays one, or it would show as a number."""
    parts = _LINK.split(markup)
    parts[::2] = (escape(plain(part)) for part in parts[::2])
    return "\n".join(f"~~{line}~~" for line in "".join(parts).splitlines() if line)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def span_of_time(seconds: int) -> str:
    """Such as `1 day 12 hours`."""
    parts = []
    for unit, length in SECONDS.items():
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts)


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def listed(names: Iterable[str], most: int = 12) -> str:
    """Join names with commas, cutting a long list short."""
    every = list(names)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(map(escape, every[:most])) + rest


def spans(markup: str) -> Iterator[tuple[str, str]]:
    """Yield the plain text, piece by piece, each with its terminal style."""
    active: set[str] = set()
    for escaped, toggle, heading, member, channel, time, text in _TOKEN.findall(markup.replace(_BREAK, "")):
        if toggle or heading:
            active ^= {_STYLES[toggle or heading]}
            continue
        if text == "\n":
            active.clear()
        yield escaped or text or channel or (utc(int(time)) if time else f"@{member}"), " ".join(active)


def plain(markup: str) -> str:
    """Strip the markup. What was struck out keeps a tilde at each end, so that it still reads as dropped."""
    pieces, struck = [], False
    for text, style in spans(markup):
        pieces.append(f"~{text}" if struck != ("strike" in style) else text)
        struck = "strike" in style
    if struck:
        pieces.append("~")
    return "".join(pieces)
