"""Every command and button, tried by every kind of caller. The table says what the manual promises.

    O  owns Bran                             R  is a server GM, by the gm-role
    P  is another player, who owns Tess      M  has Manage Server
    N  has no part in anything               C  is GM of the created campaign
    F  runs the default campaign's fight and a campaign elsewhere, but is no server GM

A scene is a heading, the lines that set it, and rows. A row gives who may in the default campaign, who may in
the created one, and the command; or a button's id, and how its label begins. `gm` sets scenes as M or C, and
`host` as F or C. Nothing that is tried is kept.
"""

import re

import pytest

from hauberk.campaign.transaction import CommandRunner
from hauberk.dispatch import registry
from hauberk.reply import Caller
from hauberk.terminal.session import member_id, read_command
from hauberk_rules.rulesets.hiveworld import LOCATIONS
from tests.play.world import NoProcesses
from tests.session import Said

CALLERS = "OPNFRMC"

ALWAYS = """
    O: /character create name:Bran class:Touched hp:20 armor:leather weapon:dagger
    O: /character equip weapon:long sword item:2 potions of healing
    P: /character create name:Tess class:Terry hp:10 armor:leather
    gm: /character edit character:Bran abilities:zap (area): 1d4 fire
    gm: /bestiary add text:Husk: AC 9; HD 1; Dmg 1-4; SA poison
    gm: /prepared add name:Lair text:2 Orc
    gm: /prepared add name:Nest text:Asp: AC 9; HD 1; Dmg 1-4; SA poison
"""
GATHERED = """
    host: /encounter start
    O: /encounter join
    P: /encounter join
    host: /encounter add name:Raider hp:777 weapon:club morale:9 abilities:gaze: 1d4 fire
    host: /encounter paste text:Orc: AC 6; HD 1; Dmg 1-8; SA poison
    host: /encounter add name:Lurker hd:1 hidden:true
    host: /encounter effect targets:Bran name:blessed
"""
BEGUN = f"""{GATHERED}
    host: :dice d10=9,6,3,2,1
    host: /encounter next
"""
BATTERED = "\n".join(
    f"    host: /encounter set who:{who} item:{place} points:1"
    for who in ("Bran", "Tess")
    for place in LOCATIONS
)
ROLE = "    gm-role: /rules set rule:gm-role value:Keepers"

TABLE = f"""
Between fights
    gm: /encounter set who:Bran item:torso points:5
    gm: /encounter effect targets:Bran name:cursed
    O: /repair
    O: /repair smith:Tess
    O: :press Repair torso
    O: :press Ask Tess
    O: /repair
    O: /roll d6
    O: /help
    O: /macro set name:sneak dice:d20
    O: /data delete
    M: /data delete scope:server
    gm: /campaign delete
{ROLE}
OPNFRMC  OPNFRMC  /roll d6
OPNFRMC  OPNFRMC  [reroll]
OPNFRMC  OPNFRMC  /odds roll d6
OPNFRMC  OPNFRMC  /macro set name:bow dice:d8
OPNFRMC  OPNFRMC  /macro list
O......  O......  /macro remove name:sneak
O...RM.  O.....C  /say text:Hail who:Bran
OPNFRMC  OPNFRMC  /help
OPNFRMC  OPNFRMC  [guide]
OPNFRMC  OPNFRMC  /log
OPNFRMC  OPNFRMC  /character create name:Pip class:Bull hp:5
OPNFRMC  OPNFRMC  /character import file:party.csv
OPNFRMC  OPNFRMC  /character list
OPNFRMC  OPNFRMC  /character sheet character:Bran
OPNFRMC  OPNFRMC  /character export character:Bran
....RM.  ......C  /character export everyone:true
O...RM.  O.....C  /character import file:bran.csv replace:true
O......  O......  /character use character:Bran
O...RM.  O.....C  /character edit character:Bran hp:99
O...RM.  O.....C  /character equip character:Bran weapon:mace
O...RM.  O.....C  /character unequip item:torso character:Bran
O...RM.  O.....C  /character give item:long sword to:Tess from:Bran
O...RM.  O.....C  /character drop item:long sword character:Bran
O...RM.  O.....C  /character delete character:Bran
O...RM.  O.....C  /heal targets:Bran amount:1
O...RM.  O.....C  /save against:death who:Bran
....RM.  ......C  /xp amount:100 characters:Bran
....RM.  ......C  /character level character:Bran
O...RM.  O.....C  /rest character:Bran
O...RM.  O.....C  /downtime days:1 characters:Bran
....RM.  ......C  /downtime days:1 characters:Bran skill:20
OPNFRMC  OPNFRMC  /repair character:Bran
O...RM.  O.....C  /repair item:torso character:Bran
....RM.  ......C  /repair item:torso character:Bran roll:1
....RM.  ......C  /repair item:torso character:Bran skill:20
....RM.  ......C  /repair item:torso character:Bran smith:Tess
O...RM.  O.....C  [mend]
O...RM.  O.....C  [ask]
.P..RM.  .P....C  [job]
....RM.  ......C  /encounter start
....RM.  ......C  /encounter damage targets:Bran amount:1
....RM.  ......C  /encounter area targets:Bran damage:1
....RM.  ......C  /encounter effect targets:Bran name:blessed
....RM.  ......C  /encounter clear targets:Bran name:cursed
....RM.  ......C  /encounter set who:Bran hp:1
OPNFRMC  OPNFRMC  /rules show
....RM.  ......C  /rules set rule:pvp value:on
....RM.  ......C  /rules reset
....RM.  ......C  /rules armor name:bone points:5 protection:1
....RM.  ......C  /rules weapon name:whip damage:1d2
....RM.  ......C  /rules item name:rod does:1d4 fire
O...RM.  O.....C  /character equip character:Bran item:20 gp
O...RM.  O.....C  /use item:potion who:Bran
....RM.  ......C  /rules spell name:spark does:1d4 fire
.....M.  .....M.  /rules set rule:gm-role value:none
.....M.  .....M.  /rules reset rule:gm-role
....RM.  ......C  /bestiary add text:Wisp: AC 9; HD 1; Dmg 1-4
....RM.  ......C  /bestiary edit name:Husk ac:5
....RM.  ......C  [apply_entry]
....RM.  ......C  [apply_room]
....RM.  ......C  /bestiary import file:monsters.csv
....RM.  ......C  /bestiary export
....RM.  ......C  /bestiary list
....RM.  ......C  /bestiary show name:Husk
....RM.  ......C  /bestiary remove name:Husk
....RM.  ......C  /prepared add name:Den text:1 Wolf
....RM.  ......C  /prepared list
....RM.  ......C  /prepared show name:Lair
....RM.  ......C  /prepared remove name:Lair
OPNFRMC  OPNFRMC  /campaign show
....RM.  .....M.  /campaign create name:Third
....RM.  .....M.  /campaign bind name:Elsewhere
.......  .....MC  /campaign gm member:N
.......  .....MC  /campaign delete confirm:true
.......  .....MC  [disband]
....RM.  ....RM.  /campaign restore name:Bygone
OPNFRMC  OPNFRMC  /data export
.....M.  .....M.  /data export scope:server
OPNFRMC  OPNFRMC  /data delete confirm:true
.....M.  .....M.  /data delete scope:server confirm:true
.....M.  .....M.  [erase]

With a mage's sheet open
    O: /character create name:Vex class:mage ruleset:adnd
    O: /character sheet
{ROLE}
O...RM.  O.....C  /memorize spells:sleep character:Vex
O...RM.  O.....C  [memorize]

On a mage's turn
    O: /character create name:Vex class:mage ruleset:adnd
    host: /encounter start ruleset:adnd
    O: /encounter join character:Vex
    host: /encounter add name:Orc
    host: :dice d10=1,9
    host: /encounter next
    O: :press Cast
    O: :press Level 1…
{ROLE}
O..F...  O.....C  [spell] Alarm

When a level is due
    gm: /xp amount:2500 characters:Bran
{ROLE}
O...RM.  O.....C  /character level character:Bran
O...RM.  O.....C  [level]

With no gm-role
    O: /data delete
OPNFRMC  ......C  /encounter start
.....M.  ......C  /encounter start prepared:Lair
.....M.  ......C  /rules set rule:pvp value:on
O......  O......  [erase]

When each player has a change of their own to undo
{ROLE}
    O: /character edit hp:21
    P: /character edit hp:11
OP..RM.  OP....C  /undo

While a fight gathers
    O: /character create name:Odo class:Bull hp:9
    O: /character use character:Bran
    N: /character create name:Pip class:Bull hp:9
{GATHERED}
    Z: :press Join
    N: /character create name:Pod class:Bull hp:9
{ROLE}
O...RM.  O.....C  /encounter join character:Odo
O.NFRMC  O.NFRMC  [join]
O.NFRMC  O.NFRMC  [join_as]
OPNFRMC  OPNFRMC  [create]
O..F...  O.....C  /encounter remove who:Bran
...F...  ......C  /encounter remove who:Raider
...F...  ......C  /encounter next
...F...  ......C  [begin]
...F...  ......C  /encounter surprise targets:all
...F...  ......C  [surprise]
...F...  ......C  /attack target:Raider attacker:Bran

On Bran's turn
{BEGUN}
    O: :press Attack
    O: :press Stance
    O: :press Touch
    O: :press Weapon
    O: :press Move
    O: :press Cast
    O: :press Zap
    O: /encounter status
{ROLE}
OPNFRMC  OPNFRMC  /encounter status
OPNFRMC  OPNFRMC  /log whole:true
OPNFRMC  OPNFRMC  /character sheet character:Bran
...F...  ......C  /character sheet character:Raider
OPNFRMC  OPNFRMC  /odds attack target:Tess attacker:Bran
...F...  ......C  /odds attack target:Raider attacker:Bran
...F...  ......C  /odds attack target:Bran attacker:Raider
O......  O.....C  /say text:Hail who:Bran
...F...  ......C  /say text:Grr who:Raider
.......  .......  /say text:Grr who:Lurker
OP.F...  OP....C  [my_turn]
O..F...  O.....C  /attack target:Raider attacker:Bran
O..F...  O.....C  [aim]
O..F...  O.....C  [strike] Raider
...F...  ......C  /attack target:Raider attacker:Bran roll:20
...F...  ......C  /attack target:Raider attacker:Bran damage:8
...F...  ......C  /attack target:Tess attacker:Bran
...F...  ......C  /attack target:Lurker attacker:Bran
...F...  ......C  /attack target:Raider attacker:Tess
...F...  ......C  /attack target:Raider attacker:party
...F...  ......C  /attack target:Bran attacker:Raider
O..F...  O.....C  /cast spell:zap who:Bran targets:Raider
...F...  ......C  /cast spell:zap who:Bran targets:Tess
...F...  ......C  /cast spell:gaze who:Raider targets:Bran
O..F...  O.....C  /use item:potion who:Bran
.......  ......C  /character equip character:Bran item:20 gp
O..F...  O.....C  [things]
O..F...  O.....C  [spells]
O..F...  O.....C  [cast] Zap
O..F...  O.....C  [cast] 1.
O..F...  O.....C  /heal targets:Tess amount:1
...F...  ......C  /heal targets:Raider amount:1
O..F...  O.....C  /stance mode:full-attack who:Bran
.P.F...  .P....C  /stance mode:full-attack who:Tess
OP.F...  OP....C  /stance mode:full-attack
...F...  ......C  /stance mode:full-attack who:Raider
O..F...  O.....C  /move how:fall-back who:Bran
...F...  ......C  /move how:fall-back who:Raider
O..F...  O.....C  [moves]
O..F...  O.....C  [move] Fall back
O..F...  O.....C  [rank]
...F...  ......C  /encounter ground abreast:2
O..F...  O.....C  [stances]
O..F...  O.....C  [stance] full-attack
O..F...  O.....C  /touch use:instant who:Bran
O..F...  O.....C  [touches]
O..F...  O.....C  [touch] instant
O..F...  O.....C  /save against:death who:Bran
...F...  ......C  /save against:death who:Raider
...F...  ......C  /save against:death who:Bran, Tess
O..F...  O.....C  /encounter next
O..F...  O.....C  [end_turn]
O..F...  O.....C  /auto who:Bran
...F...  ......C  /auto who:party
...F...  ......C  /auto who:Raider
O..F...  O.....C  [auto]
O..F...  O.....C  [weapons]
O..F...  O.....C  [draw]
O......  O.....C  /character equip character:Bran weapon:dagger
O......  O.....C  /character drop item:dagger character:Bran
.......  ......C  /character equip character:Bran weapon:halberd
.......  ......C  /character equip character:Bran armor:copper
.......  ......C  /character unequip item:torso character:Bran
.......  ......C  /character drop item:torso character:Bran
.......  ......C  /character give item:long sword to:Tess from:Bran
.......  ......C  /character edit character:Bran hp:99
.......  .......  /character import file:bran.csv replace:true
...F...  ......C  /character edit character:Raider hp:99
...F...  ......C  /character equip character:Raider weapon:mace
...F...  ......C  /character give item:club to:Bran from:Raider
...F...  ......C  /encounter add name:Wolf
.......  ......C  /encounter add name:Husk
...F...  ......C  /encounter paste text:Wisp: AC 9; HD 1; Dmg 1-4
.......  ......C  /encounter load prepared:Lair
...F...  ......C  /encounter remove who:Bran
...F...  ......C  /encounter initiative who:Bran total:20
...F...  ......C  /encounter damage targets:Raider amount:5
...F...  ......C  /encounter area targets:Raider damage:5
...F...  ......C  /encounter effect targets:Bran name:hasted
...F...  ......C  /encounter clear targets:Bran name:blessed
...F...  ......C  /encounter set who:Bran hp:1
...F...  ......C  [spring] Show Lurker
...F...  ......C  [apply]
...F...  ......C  /encounter morale
...F...  ......C  /encounter forecast fights:1
...F...  .......  /encounter gm member:Z
....RM.  .......  /encounter gm
...FRM.  ......C  /encounter end
....RM.  ......C  /bestiary show name:Husk

On Bran's turn, with a troll down
{BEGUN}
    host: /encounter add name:Mosser hp:5 abilities:regenerates 3 unless fire
    host: /encounter damage targets:Mosser amount:50
{ROLE}
O..F...  O.....C  /burn target:Mosser who:Bran
O..F...  O.....C  [burn]
...F...  ......C  [undo]

On a monster's turn, with half its side fallen
{BEGUN}
    host: /encounter damage targets:Orc amount:99
    host: /encounter next
    host: /encounter next
    host: :press Attack
{ROLE}
...F...  ......C  [aim]
...F...  ......C  [strike] Bran
...F...  ......C  [spells]
...F...  ......C  [cast] Gaze
...F...  ......C  [morale]
...F...  ......C  [end_turn]
...F...  ......C  /encounter next
...FRM.  ......C  /undo

With a friend bleeding, after a blast
{BEGUN}
    host: /encounter add name:Drone count:20 hp:9
    host: /encounter area targets:foes damage:1d4
    host: /encounter damage targets:Tess amount:12
{ROLE}
O..F...  O.....C  [bind]
OPNFRMC  OPNFRMC  [working]

With everyone on auto
    gm: /character edit character:Bran hp:999
    gm: /character edit character:Tess hp:999
{BEGUN}
    host: /encounter remove who:Lurker
    host: :dice d10=9,6,3,2,9,6,3,2
    host: /auto who:all
{ROLE}
...F...  ......C  [play_on]
...F...  ......C  [auto_off]

From another channel
{GATHERED}
{ROLE}
    M: :in table/attic
....RM.  ......C  /encounter end fight:Bran
O..F...  O.....C  /encounter remove who:Bran

When a side is down
{BEGUN}
    host: /encounter damage targets:Raider, Orc amount:999
{ROLE}
...FRM.  ......C  [end]

When gear has been taken
    gm: /encounter start
    O: /encounter join
    gm: /encounter end
    gm: /loot add items:mace
    O: /loot take item:mace
{ROLE}
O...RM.  O.....C  [wear]
....RM.  ......C  [again]

After forecasts
{GATHERED}
    host: /encounter add name:Doom hp:99 thac0:1 damage:99/99/99 count:3
    gm: /prepared add name:Lair text:Doom (3): HD 20; Dmg 99/99/99 replace:true
    host: /encounter forecast fights:1
    host: /encounter forecast fights:1 size:Goblin
    gm: /encounter forecast fights:1 prepared:Lair
    gm: /encounter forecast fights:1 prepared:Lair size:Orc
{ROLE}
...F...  ......C  /encounter forecast fights:1 size:Orc
...F...  ......C  [sharpen]
...F...  ......C  [resize]
....RM.  ......C  /encounter forecast fights:1 prepared:Lair
....RM.  ......C  /encounter forecast fights:1 prepared:Lair size:Orc
....RM.  ......C  [sharpen_room]
....RM.  ......C  [resize_room]

When there is loot
    gm: /prepared add name:Crypt text:1 Orc treasure:ruby
    gm: /encounter start prepared:Crypt
    O: /encounter join
    gm: /encounter end
    gm: /loot add items:10 gp, key
    gm: /loot show
{ROLE}
OPNFRMC  OPNFRMC  /loot show
OPNFRMC  OPNFRMC  [loot]
....RM.  ......C  /loot add items:5 gp
....RM.  ......C  [treasure]
O...RM.  O.....C  /loot take item:key character:Bran
....RM.  ......C  /loot take item:key character:Tess
O...RM.  O.....C  [take]
O...RM.  O.....C  /loot share
O...RM.  O.....C  [share]
....RM.  ......C  /loot share characters:Bran

After a fight that leaves much to repair
{GATHERED}
{BATTERED}
    host: /encounter end
OPNFRMC  OPNFRMC  [estimates]
OPNFRMC  OPNFRMC  [record]
"""

FILES = {
    "party.csv": "name,class,hp\nPip,Bull,8\n",
    "bran.csv": "name,class,hp\nBran,Bull,99\n",
    "monsters.csv": "name,hd,damage\nWisp,1,1d4\n",
}

_, *parts = re.split(r"^([A-Z][a-z].*)$", TABLE, flags=re.M)
SCENES = dict(zip(parts[::2], parts[1::2], strict=True))
STEP = re.compile(r"^    ([\w-]+): (.+)$", re.M)
ROW = re.compile(r"^(\S{7})  (\S{7})  (.+)$", re.M)
BUTTON = re.compile(r"\[(\w+)\] ?(.*)")


def test_every_command_and_button_has_a_row_in_which_someone_may():
    tried = {
        f"button {button[1]}" if (button := BUTTON.match(line)) else read_command(line)[0].name
        for default, created, line in ROW.findall(TABLE)
        if (default + created).strip(".")
    }
    assert tried == {*registry.COMMANDS, *(f"button {id_}" for id_ in registry.BUTTONS)}


@pytest.mark.parametrize("campaign", ["default", "created"])
@pytest.mark.parametrize("scene", SCENES)
async def test_who_may(table, tmp_path, monkeypatch, scene, campaign):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    created, runner = campaign == "created", "C" if campaign == "created" else "F"
    buttons = await set_scene(table, scene, created=created)

    async def keep_nothing(*actions):
        table.runner = fresh_runner(table)

    monkeypatch.setattr(table.runner.store, "commit", keep_nothing)
    wrong = []
    for *promised, line in ROW.findall(SCENES[scene]):
        heard = {who: await attempt(table, who, line, buttons) for who in CALLERS}
        allowed = "".join(who if said and said.reply.ok else "." for who, said in heard.items())
        if allowed != promised[created]:
            refusals = {said.text for said in heard.values() if said and not said.reply.ok}
            wrong.append(f"{line}: {allowed}, not {promised[created]}. {refusals}")
        for who, said in heard.items():
            known = "" if not said else said.public if who == runner else said.text
            assert "777" not in known, (who, line)
            assert "Lurker" not in known or "Lurker" in line or ("surprise" in line and who in allowed), line
    assert not wrong, "\n".join(wrong)


def call_as(table, who):
    table.caller = Caller(
        server=table.caller.server,
        channel=table.caller.channel,
        parent=table.caller.parent,
        member=member_id(who),
        name=who,
        manages_server=who == "M",
        has_role=lambda role: (who, role) == ("R", "Keepers"),
    )


def fresh_runner(table):
    runner = CommandRunner(table.runner.store, table.dice)
    runner.workers = NoProcesses()
    return runner


async def set_scene(table, scene, *, created):
    """Return the buttons that were offered, the latest first."""
    table.runner, buttons = fresh_runner(table), []
    call_as(table, "M")
    await table(":in ruin", "/campaign create name:Bygone gm:R")
    call_as(table, "R")
    await table("/campaign delete confirm:true")
    call_as(table, "M")
    await table(":in moor", "/campaign create name:Elsewhere gm:F")
    await table(f":in {'table' if created else 'frost'}", "/campaign create name:Frost gm:C", ":in table")
    parts = {"gm": "C", "host": "C"} if created else {"gm": "M", "host": "F"}
    for who, line in STEP.findall(ALWAYS + SCENES[scene]):
        call_as(table, parts.get(who, who))
        if who == "gm-role":  # in a channel of its own, so that it is not what /undo finds
            call_as(table, "M")
            await table(":in office", line, ":in table")
        else:  # a refusal may bring a button too
            said = Said(await table.answer(line))
            assert said.reply.ok or said.buttons or "/campaign" in line, f"{line}: {said.text}"
            buttons[:0] = said.buttons.values()
    return buttons


async def attempt(table, who, line, buttons):
    """What they are told, or None if there is no such button to press."""
    call_as(table, who)
    runner = table.runner
    if wanted := BUTTON.match(line):
        id_, label = wanted.groups()
        if not (
            button := next((it for it in buttons if it.handler == id_ and it.label.startswith(label)), None)
        ):
            return None
        said = Said(await registry.press(runner, table.caller, id_, button.arguments))
    else:
        said = Said(await table.answer(line))
    assert said.reply.ok or (table.runner is runner and not said.public), (
        "A refusal is private, and stores nothing."
    )
    assert "went wrong" not in said.text
    return said
