"""Settings, from the environment or a `.env` file in the working folder."""

import os
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import quote

from dotenv import dotenv_values
from platformdirs import user_data_path

from hauberk_rules.errors import Refusal

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database_url: str = field(repr=False)
    shard_count: int | None
    shard_ids: list[int] | None
    log_level: str

    @classmethod
    def load(cls) -> Self:
        try:
            found = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
        except (OSError, UnicodeError):
            raise Refusal(".env cannot be read. Save it as UTF-8 text that this user may read.") from None

        def setting(name: str) -> str:
            return (found.get(name) or "").strip()

        log_level = setting("LOG_LEVEL").upper() or "INFO"
        if log_level not in _LOG_LEVELS:
            raise Refusal(f"LOG_LEVEL is one of {', '.join(_LOG_LEVELS)}.")
        default_url = "sqlite:///" + quote(str(user_data_path("hauberk", appauthor=False) / "hauberk.db"))
        shards = _shards(setting("SHARD_COUNT"), setting("SHARD_IDS"))
        return cls(setting("DISCORD_TOKEN"), setting("DATABASE_URL") or default_url, *shards, log_level)


def _shards(count: str, ids: str) -> tuple[int | None, list[int] | None]:
    if not count and not ids:
        return None, None
    if not count.isdecimal() or int(count) < 1:
        raise Refusal("SHARD_COUNT is the number of shards in all, 1 or more. SHARD_IDS needs it.")
    listed = ids.replace(",", " ").split()
    if not all(shard.isdecimal() and int(shard) < int(count) for shard in listed):
        raise Refusal(
            f"SHARD_IDS lists this process's shards, from 0 to {int(count) - 1}, with commas between."
        )
    return int(count), sorted(set(map(int, listed))) or None
