"""What a handler is given: who is calling, from which channel, and the things that they may work with."""

from hauberk.storage.documents import State
from hauberk.table.authority import Authority
from hauberk.table.caller import Caller
from hauberk.table.errands import Errands
from hauberk.table.log import Log
from hauberk.table.records import Records
from hauberk.viewer.note import News, Note
from hauberk_rules.combatants.combatant import Combatant
from hauberk_rules.dice import Dice
from hauberk_rules.errors import Refusal
from hauberk_rules.ruleset import Ruleset
from hauberk_rules.scene import Scene
from hauberk_rules.turns.encounter import Encounter
from hauberk_rules.turns.fight import Fight


class Table:
    def __init__(self, caller: Caller, stored: State, dice: Dice, log: Log, errands: Errands) -> None:
        self.caller, self.dice, self.log, self.errands = caller, dice, log, errands
        self.news: list[News] = []
        self.records = Records(stored, dice, self.news.append)
        self.authority = Authority(caller, self.records)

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

    def scene(self, combatant: Combatant) -> Scene:
        """Where something befalls them: this channel's fight if they are in it."""
        if combatant.bout.channel == self.caller.channel:
            return self.fight
        return Scene(self.rules(combatant.ruleset), self.dice, self.news.append)

    def put(self, *combatants: Combatant) -> None:
        for combatant in combatants:
            if combatant.bout.channel is None:
                self.records.combatants[combatant.id] = combatant
            elif combatant.bout.channel == self.caller.channel:
                self.fight.update(combatant)
            else:  # its GM would not see the change, nor be able to undo past it
                raise Refusal(f"{combatant.name} is in a fight in another channel. Give the command there.")

    def note(self, text: str, *subjects: Combatant, secret: str | None = None) -> None:
        """Add a line to the news, for those who can see everyone that it is about."""
        self.news.append(Note(text, secret, subjects))
