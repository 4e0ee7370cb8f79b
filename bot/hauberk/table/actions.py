"""From a command that has been decided to all that is stored of it."""

from functools import partial

from hauberk.reply import ToLog
from hauberk.storage import erasure
from hauberk.storage.commits import Action, Statement
from hauberk.storage.documents import Entry
from hauberk.storage.forgetting import Forgetting
from hauberk.table import timing
from hauberk.table.records import Records
from hauberk.table.table import Table
from hauberk_rules.records import replace

PRUNE_EVERY = 50
LONGEST_ENTRY = 32_000  # characters


def actions_for(table: Table, command: str, to_log: ToLog, *, private: bool, rolled: bool) -> list[Action]:
    """One for each campaign that the command has opened. The entry goes in its own, if that stays in play."""
    caller, server = table.caller, table.server
    own = (
        table.records
        if table.records.campaign in table.records.directory.campaigns
        else server.opened[server.id]
    )
    entry = _entry(table, command, to_log, own.number, private=private, rolled=rolled)
    undoable = to_log.undoable and not (to_log.undoes or to_log.erases) and len(server.opened) == 1
    actions = []
    for id_, records in server.opened.items():
        gone = id_ in server.dissolved
        actions.append(
            Action(
                id_,
                caller.token,
                entry if records is own else replace(entry, number=records.number),
                [] if gone else records.changes(),
                undoable,
                erasure.erase_campaign(id_) if gone else _upkeep(table, records, to_log, own=records is own),
                logged=records is own,
            )
        )
    return actions


def _entry(table: Table, command: str, to_log: ToLog, number: int, *, private: bool, rolled: bool) -> Entry:
    caller, records, signed = table.caller, table.records, not to_log.erases
    encounter = table.encounter or records.stored.shelves["encounter"].get(caller.channel)
    touched = (change.after or change.before for change in records.combatants.writes())
    return Entry(
        number=number,
        channel=caller.channel,
        member=caller.member if signed else "",
        member_name=caller.name if signed else "",
        at=table.now,
        command=command,
        public=_cut(to_log.public),
        secret=None if to_log.secret == to_log.public else _cut(to_log.secret),
        private=private,
        fight=encounter.id if encounter else None,
        gms=encounter.gms if encounter and signed else (),
        by_gm=signed and table.authority.is_campaign_gm,
        of_others=any(one and one.owner not in (None, caller.member) for one in touched),
        rolled=rolled,
        memo=to_log.memo,
    )


def _cut(text: str) -> str:
    if len(text) <= LONGEST_ENTRY:
        return text
    kept = text[: max(text.rfind("\n", 0, LONGEST_ENTRY - 100), 0)]
    return f"{kept}\n-# … cut here, as an entry holds {LONGEST_ENTRY:,} characters."


def _upkeep(table: Table, records: Records, to_log: ToLog, *, own: bool) -> list[Statement]:
    caller = table.caller
    # What is done in private must not show in when a timer goes off.
    attended = caller.channel if own and caller.member and to_log.public else None
    statements = list(timing.adjustments(records, attended, table.now))
    if to_log.undoes and own:
        statements.append(erasure.strike_out(records.campaign, to_log.undoes))
    if to_log.erases and own:
        statements.append(erasure.erase_upgrade_copies)
    if to_log.erases == "server":
        statements.append(erasure.erase_log(records.campaign))
    if to_log.erases == "mine":
        statements.append(Forgetting(records.campaign, caller.member, records.stored))
    # The hash scatters this, so that no rhythm of play between channels lets one of them escape it.
    if hash((records.number,)) % PRUNE_EVERY == 0:
        statements.append(partial(erasure.prune, records.campaign, caller.channel))
    return statements
