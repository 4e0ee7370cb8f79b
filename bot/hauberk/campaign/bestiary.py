"""Finding a kind of monster by name, among those that the caller may use."""

from collections import ChainMap
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from hauberk_rules import limits
from hauberk_rules.combat.summoning import called_by
from hauberk_rules.data.bestiary import STARTERS
from hauberk_rules.data.monsters import Monster
from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace
from hauberk_rules.model.abilities import Power, Rider
from hauberk_rules.names import either, fold, keys_for, kind_key, nearest, singular, tidy

if TYPE_CHECKING:  # a worker process reads names with this, and need not load the database's libraries
    from hauberk.campaign.context import Context

STARTING_BESTIARY = {fold(monster.name): monster for monster in STARTERS}

_MOST_COMPARED = 500


class Bestiary:
    """The starter set, and for a GM of the campaign its own entries before those."""

    def __init__(self, ctx: "Context") -> None:
        own = ctx.records.stored.by_kind["monster"] if ctx.permissions.is_campaign_gm else {}
        self.sources: tuple[dict[str, Monster], ...] = (own, STARTING_BESTIARY)

    def entry(self, name: str) -> Monster | None:
        """The entry of that name, in the singular or the plural, or as an index has it: `Rat, Giant`."""
        keys = keys_for(name)
        return next((source[key] for key in keys for source in self.sources if key in source), None)

    def find(self, name: str) -> Monster | None:
        """The same, under the singular if that is what was asked for."""
        entry = self.entry(name)
        if entry and kind_key(entry.name) == fold(name):
            return replace(entry, name=singular(entry.name))
        return entry

    def require(self, name: str, advice: str = "") -> Monster:
        if entry := self.find(name):
            return entry
        raise Refusal(f"{self.lacks(name)} {advice}".strip())

    def lacks(self, name: str) -> str:
        """Say that there is no such entry, and which are nearest."""
        near = self.nearest(name)
        hint = f" Did you mean {either(near)}?" if near else ""
        return f"There is no monster “{tidy(name)[: limits.NAME_LENGTH]}” in the bestiary.{hint}"

    # These two hold only the keys, to be sent to a worker.

    @property
    def has(self) -> Callable[[str], bool]:
        return partial(_has, self._keys)

    @property
    def resembles(self) -> Callable[[str], bool]:
        """Whether a name is an entry's, or a slip for one."""
        return partial(_resembles, self._keys)

    def nearest(self, name: str) -> list[str]:
        entries = ChainMap(*self.sources)
        return [entries[key].name for key in _nearest(self._keys, name, 0.65)]

    @property
    def _keys(self) -> list[str]:
        return list(chain(*reversed(self.sources)))


def _has(keys: list[str], name: str) -> bool:
    return any(key in keys for key in keys_for(name))


def _resembles(keys: list[str], name: str) -> bool:
    return _has(keys, name) or bool(_nearest(keys, name, 0.8))


def _nearest(keys: list[str], name: str, likeness: float) -> list[str]:
    key = kind_key(tidy(name)[: limits.NAME_LENGTH])
    # Comparing is slow and a bestiary large, so only those that begin or end alike are compared.
    alike = (each for each in keys if each[:2] == key[:2] or each[-2:] == key[-2:])
    return nearest(key, dict.fromkeys(islice(alike, _MOST_COMPARED)), likeness)


def stock_summons(ctx: "Context", powers: Iterable[Power | Rider]) -> None:
    """Let this fight keep the entries that these powers call for, as far as the caller may use them."""
    if names := set(called_by(powers)):
        fight, bestiary = ctx.fight, Bestiary(ctx)
        entries = ((fold(name), bestiary.find(name)) for name in sorted(names))
        own = {key: entry for key, entry in entries if entry and entry not in STARTERS}
        fight.encounter = replace(fight.encounter, summonable=fight.encounter.summonable | own)


def stock_bestiary(ctx: "Context", monsters: list[Monster], *, overwrite: bool) -> None:
    bestiary, keys = ctx.records.bestiary, {fold(monster.name): monster for monster in monsters}
    if len(keys) < len(monsters):
        twice = next(monster for monster in monsters if keys[fold(monster.name)] is not monster)
        raise Refusal(f"{twice.name} is there twice. Give each its own name.")
    if not overwrite and (held := [bestiary[key].name for key in keys if key in bestiary]):
        raise Refusal(f"The bestiary already has {', '.join(held[:10])}. Add replace:True to overwrite.")
    for key, monster in keys.items():
        bestiary[key] = monster
