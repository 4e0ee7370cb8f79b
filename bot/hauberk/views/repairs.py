"""Repair bills, the account of some days off, and the summary that ends a fight."""

from collections.abc import Iterator

from hauberk.markup import bold, counted, escape, lines, listed
from hauberk.views.dice import percent
from hauberk.views.vitals import carried_over, pools, ranged, weapon_wear
from hauberk.visibility import Known, KnownFight
from hauberk_rules.characters.repair import Estimate, Work, bill, chance
from hauberk_rules.combat.downtime import Account
from hauberk_rules.combat.effects import ROUNDS_AFTER_A_FIGHT, outliving
from hauberk_rules.data.armor import BODY
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Piece, Weapon, price

_FATES = {
    "dead": "Slain",
    "down": "Down",
    "fled": "Fled",
    "surrendered": "Surrendered",
    "helpless": "Helpless",
    "up": "Still standing",
}
_SPELLS_STAY = f"-# {ROUNDS_AFTER_A_FIGHT} rounds pass. The spells shown stay on, until any rest."


def job_name(name: str) -> str:
    """What is worn goes by its place, but a whole suit is not "the body"."""
    return "armor" if name == BODY else name


def estimates(owner: Combatant, smith: Combatant, jobs: dict[str, Estimate], bonus: int) -> str:
    if not jobs:
        return f"{bold(owner.name)} has nothing that a repair would improve."
    odds = (
        f"-# {escape(smith.name)} succeeds {percent(chance(smith.repair, bonus))} of the time. "
        "A failure costs only the hours."
    )
    rows = (_job(name, job) for name, job in jobs.items())
    return lines(f"**Repairs for {escape(owner.name)}**", *rows, odds)


def summary(fight: KnownFight, bills: dict[str, dict[str, Estimate]]) -> str:
    """How it ended for everyone, with each character's bill."""
    encounter, roster = fight.encounter, fight.roster
    fates = {
        fate: [one.name for one in roster if one.monster and _fate(one) == status]
        for status, fate in _FATES.items()
    }
    kept = {one.id: outliving(one, encounter.round) for one in fight.characters}
    spells_stay = any(not effect.lasting for effects in kept.values() for effect in effects)
    return lines(
        f"### {escape(encounter.name)} is over"
        + (f" after {counted(encounter.round, 'round')}" if encounter.round else ""),
        *(f"{fate}: {ranged(names)}" for fate, names in fates.items() if names),
        *(
            f"{bold(one.name)} {pools(one.with_state(bleeding=False))}{carried_over(kept[one.id])}"
            + _total(bills[one.id])
            for one in fight.characters
        ),
        _SPELLS_STAY if spells_stay else None,
    )


def _fate(monster: Known) -> str:
    helpless = monster.marked("helpless") if isinstance(monster, Combatant) else monster.helpless
    return "helpless" if helpless and monster.status == "up" else monster.status


def downtime_heading(days: int, smith: Combatant | None, accounts: list[Account]) -> str:
    heading = f"### {counted(days, 'day')} of downtime"
    if smith is None:
        return heading
    idle = "" if any(account.hours for account in accounts) else ", who did no work"
    if not any(account.rules.gear_wears for account in accounts):
        idle += f": gear does not wear in {accounts[0].rules.title}"
    return f"{heading}\n-# With a hired smith of skill {smith.repair}{idle}"


def downtime(account: Account, smith: Combatant | None) -> str:
    before, after = account.before, account.after
    facts = f"{after.hp}/{after.max_hp} hp"
    if after.hp > before.hp:
        facts += f" (+{after.hp - before.hp})"
    if after.ep > before.ep:
        facts += f", {after.ep} EP"
    if account.hours:
        facts += f" · {counted(account.hours, 'hour')} of repair"
    if account.wages:
        facts += f", for {price(account.wages)}"
    cures = listed(f"{name} ×{times}" for name, times in account.cures.items())
    return lines(
        f"{bold(after.name)} {facts}{carried_over(after.state.effects)}",
        f"✨ Cast {cures}" if cures else None,
        *(_work(work) for work in account.work if work.rolls),
        *_unmended(account, smith),
    )


def _unmended(account: Account, smith: Combatant | None) -> Iterator[str]:
    if left := [work for work in account.work if not work.done]:
        want = "coin for the smith" if account.out_of_coin else "time"
        if not chance((smith or account.after).repair):
            want = "repair skill"
        jobs = listed(f"{job_name(work.name)} ({counted(work.job.hours, 'hour')})" for work in left)
        yield f"-# Still to mend: {jobs}, for want of {want}"
    taken = {work.name for work in account.work}
    passed = {name: job for name, job in bill(account.rules, account.before).items() if name not in taken}
    if scratched := [job_name(name) for name, job in passed.items() if job.pays_off]:
        yield f"-# Only scratched: {listed(scratched)}. `repair:all` mends that too"
    if trifles := [job_name(name) for name, job in passed.items() if not job.pays_off]:
        yield f"-# Not worth the point that a repair costs: {listed(trifles)}"


def _work(work: Work) -> str:
    before, after = work.job.before, work.job.after
    if not work.done:
        outcome = "failed"
    elif isinstance(before, Piece) and isinstance(after, Piece):
        outcome = f"{before.points} → {after.points} points"
    else:
        outcome = "mended"
    return f"🔧 {escape(job_name(work.name))} {outcome} (d20 {listed(map(str, work.rolls))})"


def _job(name: str, job: Estimate) -> str:
    match job.before, job.after:
        case Piece() as old, Piece() as new:
            gain = f"{escape(old.model)} {old.points} → {new.points} points, maximum {old.max} → {new.max}"
        case Weapon() as weapon, _:
            gain = ", ".join(weapon_wear(weapon))
    return f"🔧 {bold(job_name(name))}, {counted(job.hours, 'hour')}: {gain}"


def _total(jobs: dict[str, Estimate]) -> str:
    hours = sum(job.hours for job in jobs.values())
    return f"\n🔧 {counted(hours, 'hour')} of repair: {listed(map(job_name, jobs))}" if jobs else ""
