"""Repair bills, the account of some days off, and the summary that ends a fight."""

from hauberk.markup import bold, counted, escape, lines, listed
from hauberk.views.dice import percent
from hauberk.views.vitals import carried_over, pools, ranged, weapon_wear
from hauberk.visibility import KnownFight
from hauberk_rules.characters.repair import Estimate, Work, chance
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.model.items import Piece, Weapon

_FATES = {
    "dead": "Slain",
    "down": "Down",
    "fled": "Fled",
    "surrendered": "Surrendered",
    "up": "Still standing",
}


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
        fate: [one.name for one in roster if one.monster and one.status == status]
        for status, fate in _FATES.items()
    }
    return lines(
        f"### {escape(encounter.name)} is over"
        + (f" after {counted(encounter.round, 'round')}" if encounter.round else ""),
        *(f"{fate}: {ranged(names)}" for fate, names in fates.items() if names),
        *(
            f"{bold(one.name)} {pools(one.with_state(bleeding=False))}{carried_over(one)}"
            + _total(bills[one.id])
            for one in fight.characters
        ),
    )


def downtime_heading(days: int, smith: Combatant | None) -> str:
    hired = f"-# With a hired smith of skill {smith.repair}" if smith else None
    return lines(f"### {counted(days, 'day')} of downtime", hired)


def downtime(before: Combatant, after: Combatant, account: list[Work]) -> str:
    facts = f"{after.hp}/{after.max_hp} hp"
    if after.hp > before.hp:
        facts += f" (+{after.hp - before.hp})"
    if after.ep > before.ep:
        facts += f", {after.ep} EP"
    if hours := sum(work.hours for work in account):
        facts += f" · {counted(hours, 'hour')} of repair"
    left = [f"{work.name} ({counted(work.job.hours, 'hour')})" for work in account if not work.done]
    return lines(
        f"{bold(after.name)} {facts}{carried_over(after)}",
        *(_work(work) for work in account if work.rolls),
        f"-# Still to mend: {listed(left)}" if left else None,
    )


def _work(work: Work) -> str:
    before, after = work.job.before, work.job.after
    if not work.done:
        outcome = "failed"
    elif isinstance(before, Piece) and isinstance(after, Piece):
        outcome = f"{before.points} → {after.points} points"
    else:
        outcome = "mended"
    return f"🔧 {escape(work.name)} {outcome} (d20 {listed(map(str, work.rolls))})"


def _job(name: str, job: Estimate) -> str:
    match job.before, job.after:
        case Piece() as old, Piece() as new:
            gain = f"{escape(old.model)} {old.points} → {new.points} points, maximum {old.max} → {new.max}"
        case Weapon() as weapon, _:
            gain = ", ".join(weapon_wear(weapon))
    return f"🔧 {bold(name)}, {counted(job.hours, 'hour')}: {gain}"


def _total(jobs: dict[str, Estimate]) -> str:
    hours = sum(job.hours for job in jobs.values())
    return f"\n🔧 {counted(hours, 'hour')} of repair: {listed(jobs)}" if jobs else ""
