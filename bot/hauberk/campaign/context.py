"""What a handler is given: who is calling, from which channel, and the things that they may work with."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from hauberk.campaign.permissions import Permissions
from hauberk.campaign.records import Records, Server
from hauberk.jobs import Jobs
from hauberk.reply import Caller, WrongChannel
from hauberk.storage.erasure import NOBODY
from hauberk.storage.log import Log
from hauberk.storage.records import State
from hauberk.visibility import EventOrNote, Note
from hauberk_rules.combat.turns import Fight
from hauberk_rules.dice import Dice
from hauberk_rules.limits import Budget
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Encounter
from hauberk_rules.names import fold
from hauberk_rules.ruleset import Peace, Ruleset

FollowUp = tuple[Caller, Callable[["Context"], Awaitable[Any]]]


def _counted(dice: Dice, budget: Budget) -> Dice:
    def roll(sides: int) -> int:
        budget.spend(dice=1)
        return dice(sides)

    return roll


class _CountedEvents(list[EventOrNote]):
    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def append(self, event: EventOrNote) -> None:
        self._budget.spend(events=1)
        super().append(event)


class Context:
    def __init__(
        self,
        caller: Caller,
        campaign: str,
        held: dict[str, State],
        dice: Dice,
        log: Log,
        jobs: Jobs,
        now: int,
        budget: Budget,
    ) -> None:
        self.caller, self.log, self.jobs, self.now, self.budget = caller, log, jobs, now, budget
        self.dice = _counted(dice, budget)
        self.events: list[EventOrNote] = _CountedEvents(budget)
        self.follow_ups: list[FollowUp] = []
        open_records = partial(Records, dice=self.dice, tell=self.events.append, budget=budget)
        self.server = Server(caller.server, campaign, held, open_records)
        self.records = self.server.here
        self.permissions = Permissions(caller, self.server)

    @property
    def encounter(self) -> Encounter | None:
        return self.records.encounter_in(self.caller.channel)

    @property
    def fight(self) -> Fight:
        return self.records.fight_in(self.caller.channel)

    def rules(self, name: str | None = None) -> Ruleset:
        """By default the ruleset of this channel's fight, else the campaign's."""
        encounter = self.encounter
        return self.records.rules(name or (encounter.ruleset if encounter else None))

    def rules_for_class(self, character_class: str) -> Ruleset:
        """A new character's: the campaign's, unless only this channel's fight has that class."""
        usual, here = self.records.rules(), self.rules()
        first = fold(character_class.partition("/")[0])
        at_home = first in map(fold, usual.classes) or first not in map(fold, here.classes)
        return usual if at_home else here

    def scene(self, combatant: Combatant) -> Fight | Peace:
        """Where something befalls them: this channel's fight if they are in it."""
        if combatant.state.channel == self.caller.channel:
            return self.fight
        return Peace(self.rules(combatant.ruleset), self.dice, self.events.append, self.put)

    def seed(self) -> int:
        """For dice that are rolled in a worker."""
        return self.dice(2**31)

    def put(self, *combatants: Combatant) -> None:
        for combatant in combatants:
            if combatant.state.channel is None:
                self.records.combatants[combatant.id] = combatant
            elif combatant.state.channel == self.caller.channel:
                self.fight.update(combatant)
            else:  # its GM would not see the change, nor be able to undo past it
                raise WrongChannel(
                    f"{combatant.name} is in a fight in another channel. Give the command there.",
                    combatant.state.channel,
                )

    def then(
        self, encounter: Encounter, handler: Callable[["Context"], Awaitable[Any]], *, unsigned: bool = False
    ) -> None:
        """Have a command of its own follow this one, played and told in that fight's channel."""
        nobody = Caller(server=self.caller.server, channel="", member="", name=NOBODY)
        caller = nobody if unsigned else self.caller
        self.follow_ups.append((replace(caller, channel=encounter.channel, parent=encounter.parent), handler))

    def note(self, text: str, *subjects: Combatant, secret: str | None = None) -> None:
        """Add a line to the events, for those who can see everyone that it is about."""
        self.events.append(Note(text, secret, subjects))
