"""A fight with scripted dice, so that a test reads like an example from the rules."""

from msgspec.structs import replace

from hauberk_rules.characters.create import new_character, new_monster
from hauberk_rules.characters.inventory import equip
from hauberk_rules.combat import health, roster
from hauberk_rules.combat.actions import perform
from hauberk_rules.combat.damage import harm
from hauberk_rules.combat.effects import add_effect, condition, effect_lines
from hauberk_rules.combat.saves import save as roll_save
from hauberk_rules.combat.spells import casts_named
from hauberk_rules.combat.turns import Fight
from hauberk_rules.data.monsters import Monster
from hauberk_rules.data.weapons import natural
from hauberk_rules.dice import ScriptedDice
from hauberk_rules.house import House
from hauberk_rules.language.parse import read_abilities
from hauberk_rules.model.abilities import FIGURES, Modifier
from hauberk_rules.model.actions import Area, Attack, Damage, TakeStance, Touch
from hauberk_rules.model.combatant import Effect
from hauberk_rules.model.encounter import Encounter
from hauberk_rules.names import choose
from hauberk_rules.rulesets import HOUSE_RULES, RULESETS

GEAR = ("armor", "location", "shield", "weapon", "offhand")


def hiveworld(**house_rules):
    return Arena("hiveworld", "Bull", house_rules)


def howley(**house_rules):
    return Arena("howley", "fighter", house_rules)


def adnd(**house_rules):
    return Arena("adnd", "fighter", house_rules)


EVERY_RULESET = (hiveworld, howley, adnd)


def effect(name, until=None, *, skip=False, marks=(), **fields):
    """One with just these figures and marks, whatever its name."""
    figures = [Modifier(fields.pop(figure, 0), figure) for figure in FIGURES]
    return Effect(name, until, effect_lines([*figures, *(["no turns"] if skip else []), *marks]), **fields)


class CombatantRef:
    """A combatant as it is now, however often the fight has replaced its record."""

    def __init__(self, arena, id_):
        self.arena, self.id = arena, id_

    @property
    def now(self):
        return self.arena.combatants[self.id]

    def __getattr__(self, name):
        return getattr(self.now, name)

    def points(self, place):
        return self.now.wearing(place).points

    def protection(self, place):
        return self.now.wearing(place).protection

    def defense(self, facing="front"):
        return self.arena.rules.defense(self.now, facing)

    @property
    def effects(self):
        return [effect.name for effect in self.state.effects]

    def set(self, **fields):
        self.arena.update(replace(self.now, **fields))

    def alter(self, item, **fields):
        self.arena.update(self.now.swap(item, replace(item, **fields)))

    def wear_down(self, place, points):
        self.alter(self.wearing(place), points=points)

    def equip(self, **gear):
        self.arena.update(equip(self.arena.rules, self.now, **gear))


class Arena(Fight):
    """Only the dice that a test names can be rolled, and all of those must be."""

    def __init__(self, ruleset, character_class, house_rules):
        known = {rule.name: rule for rule in HOUSE_RULES if rule.ruleset in (None, ruleset)}
        house = House()
        for name, value in house_rules.items():
            house = house.set(known[name.replace("_", "-")], str(value))
        self.events = []
        self.character_class, self.script, self.rolled = character_class, ScriptedDice(), []
        encounter = Encounter(id="fight", channel="table", name="Fight", ruleset=ruleset, gms=())
        super().__init__(RULESETS[ruleset](house), self._die, encounter, {}, self.events.append)

    def _die(self, sides):
        self.rolled.append(sides)
        return self.script(sides)

    def play(self, dice, action, *args):
        self.script.load(dice)
        self.rolled.clear()
        self.events.clear()
        result = action(*args)
        assert not self.script.waiting, "some dice were never rolled"
        return result

    def told(self, kind):
        """The events of one kind from the last thing played."""
        return [event for event in self.events if isinstance(event, kind)]

    # Who is there

    join, remove = roster.join, roster.remove

    def character(self, name="Bran", **sheet):
        """One who has not joined."""
        gear = {key: sheet.pop(key) for key in GEAR if key in sheet}
        figures = {"name": name, "character_class": self.character_class, "hp": 20} | sheet
        figures |= {"level": str(sheet["level"])} if "level" in sheet else {}
        return equip(self.rules, new_character(self.rules, name, "player", figures), **gear)

    def hero(self, name="Bran", dice="", **sheet):
        return self._enter(self.character(name, **sheet), dice)

    def foe(self, name="Orc", dice="", hp=20, damage="", abilities="", **printed):
        attacks = tuple(map(natural, damage.split()))
        monster = new_monster(
            self.rules, Monster(name=name, attacks=attacks, abilities=read_abilities(abilities), **printed)
        )
        return self._enter(replace(monster, id=name, hp=hp, max_hp=hp), dice)

    def _enter(self, combatant, dice):
        self.play(dice, self.join, combatant)
        return CombatantRef(self, combatant.id)

    # What they do

    def attack(self, attacker, target, dice="", **how):
        self.play(dice, lambda: perform(self, attacker.now, Attack(**how), [target.now], by_gm=True))

    def hit(self, attacker, target, damage, dice="", **how):
        """A 19, which in HiveWorld lands on the torso."""
        aimed = {"aim": "torso", "bonus": 4} if len(self.rules.locations) > 1 else {}
        self.attack(attacker, target, dice, **{"roll": 19, "damage": damage} | aimed | how)

    def area(self, target, damage, dice="", element="magical-fire", save="spell"):
        def catch():
            saved = bool(save) and roll_save(self, target.now, save)
            self.update(harm(self, target.now, Damage(damage), Area(element, saved)))

        self.play(dice, catch)

    def cast(self, who, name, *targets, dice="", by_gm=True, level=None):
        act = casts_named(self.rules, who.now, name, level)[0]
        self.play(dice, lambda: perform(self, who.now, act, [one.now for one in targets], by_gm=by_gm))

    def hurt(self, target, amount, *types):
        self.update(harm(self, target.now, Damage(amount, types)))

    def condition(self, who, name, rounds=None, source_side="party"):
        self.update(add_effect(self, who.now, condition(name, (), source_side), rounds))

    def heal(self, target, **pools):
        self.update(health.heal(self, target.now, **pools))

    def stance(self, who, mode):
        perform(self, who.now, TakeStance(choose(mode, self.rules.stances(), "stance")))

    def effect(self, who, name, rounds=None, **terms):
        self.update(add_effect(self, who.now, effect(name, **terms), rounds))

    def touch(self, who, use):
        perform(self, who.now, Touch(use))

    # When they do it

    def next(self, dice=""):
        self.play(dice, self.end_turn)

    def next_round(self, dice):
        def finish(round_):
            while self.encounter.round == round_:
                self.end_turn()

        self.play(dice, finish, self.encounter.round)

    @property
    def order(self):
        return ", ".join(f"{slot.count} {slot.who}" for slot in self.encounter.slots)

    @property
    def turn(self):
        return self.current and self.current.name
