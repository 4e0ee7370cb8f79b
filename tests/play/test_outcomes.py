"""Events folded into the outcome of each act."""

from hauberk.views.narration import narrate
from hauberk.views.outcomes import Blow, events_of, fates, fold
from hauberk.visibility import Note
from hauberk_rules import events as e
from hauberk_rules.data.weapons import FIST
from hauberk_rules.model import replace
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.encounter import Intent
from hauberk_rules.model.items import Weapon

BRAN = Combatant(id="1", name="Bran", ruleset="howley", owner="alice", hp=9, max_hp=9)
ORC = Combatant(id="2", name="Orc", ruleset="howley", hp=6, max_hp=6)
GOOD = e.D20(15, [], 15, None, True)


def hit(who, target):
    return e.Attacked(who, target, Weapon(FIST), False, "front", GOOD)


def wound(who, before, after):
    return e.Wounded(replace(who, hp=after), replace(who, hp=before))


def acts(*news):
    return [outcome for round_ in fold(news) for outcome in round_.outcomes if outcome.parts]


def test_each_act_holds_its_own_blows_and_what_they_did():
    brans, orcs, ruling = acts(
        *(hit(BRAN, ORC), wound(ORC, 6, 4), hit(BRAN, ORC), wound(ORC, 4, 1)),
        *(hit(ORC, BRAN), e.ParryRolled(BRAN, ORC, GOOD)),
        Note("The roof falls."),
    )
    assert (brans.actor, orcs.actor, ruling.actor) == (BRAN, ORC, None)
    assert [blow.landed for blow in brans.parts] == [True, True]
    [fate] = [fate for fate in fates(events_of(brans.parts)) if fate.before]
    assert (fate.who.name, fate.before.hp, fate.who.hp) == ("Orc", 6, 1)
    [blow] = orcs.parts
    assert isinstance(blow, Blow) and blow.parried and not blow.landed


def test_a_bandage_belongs_to_whoever_bound_it_and_bleeding_to_nobody():
    bandage, upkeep = acts(e.Tended(BRAN), e.Healed(ORC, ORC), e.Bled(ORC, ORC))
    assert (bandage.actor, bandage.parts[0].binder, upkeep.actor) == (BRAN, BRAN, None)


def test_a_spell_that_goes_off_at_once_is_not_also_readied():
    [cast] = acts(e.Declared(BRAN, Intent("sleep"), 3), used := e.Used(BRAN, "sleep", True, ""))
    assert (cast.actor, list(events_of(cast.parts))) == (BRAN, [used])


def test_a_round_in_which_nobody_could_act_is_left_out():
    assert narrate(fold([e.RoundBegan(2), e.RoundBegan(3)])) == "### Round 3"
