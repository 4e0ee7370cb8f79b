"""Which of a monster's blows a rider goes with."""

import re

from hauberk_rules.data.monsters import Monster
from hauberk_rules.model import replace
from hauberk_rules.statblocks.passages import BLOWS

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ALIKE = {"bitten": "bite", "stung": "sting", "fang": "bite"}
_KINDRED = {"sting": "tail", "tail": "sting", "bite": "mandible", "beak": "bite"}


def blows_named(text: str) -> list[str]:
    named = re.findall(rf"\b({BLOWS}|bitten|stung)(?:s|es|ers?|ed)?\b", text)
    return list(dict.fromkeys(_ALIKE.get(word, word) for word in named))


class Carriers:
    """A rider knows its blow by name, so this names those that need it."""

    def __init__(self, monster: Monster) -> None:
        self.attacks = monster.attacks
        self.armed = bool(monster.weapon)
        self.all = tuple(range(len(self.attacks)))
        self.any = bool(self.all or self.armed)
        self.differ = len(set(self.attacks)) > 1

    def called(self, words: list[str]) -> tuple[int, ...]:
        for names in (words, [_KINDRED.get(word, word) for word in words]):
            if places := [at for at in self.all if any(it in self.attacks[at].name.lower() for it in names)]:
                return tuple(places)
        return ()

    def likeliest(self) -> tuple[int, ...]:
        """A sting, a bite, or else the odd blow that a routine ends with."""
        last = tuple(at for at in self.all if self.attacks[at] == self.attacks[-1])
        return self.called(["sting"]) or self.called(["bite"]) or last

    def lack(self, words: list[str]) -> bool:
        """Whether these words, if none is a blow's name, must mean some other attack."""
        return bool(words and "touch" not in words and (self.armed or any(it.name for it in self.attacks)))

    def dice(self, places: tuple[int, ...]) -> str:
        return self.attacks[places[0] if places else 0].damage if self.attacks else "1d4"

    def names(self, places: tuple[int, ...], called: str = "") -> list[str]:
        """What riders must say to follow these blows and no others. For all of them, that is nothing."""
        if not (places and set(self.all) - set(places)):
            return [""]
        others = [self.attacks[at].name.lower() for at in self.all if at not in places]
        names = []
        for at in places:
            name = self.attacks[at].name.lower() or called
            if not name or any(name.removesuffix("s") in other for other in others):
                name = f"{_ORDINALS[places[0]] if places[0] < len(_ORDINALS) else 'last'} {name or 'blow'}"
            if name != self.attacks[at].name.lower():
                renamed = replace(self.attacks[at], name=name)
                self.attacks = (*self.attacks[:at], renamed, *self.attacks[at + 1 :])
            names.append(name)
        return list(dict.fromkeys(names))
