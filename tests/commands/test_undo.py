import asyncio
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from hauberk.storage.migrate import open_database
from hauberk.storage.store import Store
from tests.session import Said, ScriptedSession


async def test_undo_goes_back_fifty_changes_and_more(fight):
    before = (await fight.stored()).by_kind
    await fight(*["/attack Raider attacker:Bran", "/encounter next"] * 30)
    await fight(*["/undo"] * 60)
    assert (await fight.stored()).by_kind == before


async def test_undo_takes_back_a_miss_and_not_what_came_before_it(gathered):
    said = await gathered("/attack Bran attacker:Raider roll:2", "/undo")
    assert "Raider misses" in said.public
    assert await gathered.who("Raider")


async def test_undo_takes_back_a_repair_and_the_end_of_a_fight(fight):
    await fight("/encounter set Bran item:torso points:5", "/encounter effect Bran blessed")
    before = (await fight.stored()).by_kind
    await fight("/encounter end", "/repair torso character:Bran roll:1", "/undo")
    said = await fight("/undo")
    assert (await fight.stored()).by_kind == before
    assert "Bran's turn" in said.public


async def test_undone_rolls_stay_in_the_log_struck_out(fight):
    await fight("/attack Raider roll:7", "/undo")
    log = (await fight(":as bob", "/log")).reply.messages[0].text
    assert "/attack · undone\n~~Bran misses Raider~~\n~~long sword: d20 7 typed~~" in log


async def test_rolls_and_choices_of_character_do_not_stand_in_the_way(party):
    await party(":as carol", "/encounter start", "/encounter add Husk hd:1")
    await party(":as alice", "/character create Pip Bull 5", "/undo", "/roll d6", "/character use Bran")
    await party(":as carol", "/undo")
    assert await party.who("Husk") is None


async def test_an_owner_undoes_their_own_change_unless_it_rolled_dice(fight):
    await fight("/encounter set Bran item:torso points:5", "/encounter end")
    await fight(":as alice", "/character delete", ":as bob")
    assert "Only its GM" in await fight.refuses("/undo")
    await fight(":as alice", "/undo", "/repair torso")
    assert "rolled dice" in await fight.refuses("/undo")


async def test_a_player_does_not_undo_their_own_attack(fight):
    await fight(":as alice", "/attack Raider")
    assert "Only its GM" in await fight.refuses("/undo")


async def test_starting_a_fight_gives_no_hold_on_the_one_before(fight):
    await fight("/encounter end", ":as carol", "/encounter start", "/undo")
    await fight.refuses("/undo")


async def test_undo_is_refused_if_a_character_has_changed_elsewhere(fight):
    await fight("/encounter end", ":in cellar", "/character edit Bran level:2", ":in table")
    assert "Bran has changed since" in await fight.refuses("/undo")
    await fight(":in cellar", "/undo", ":in table", "/undo")
    assert await fight.turn() == (1, "Bran")


async def test_undo_does_not_bring_back_a_name_that_is_taken(party):
    await party("/character delete Bran", ":in cellar", "/character create BRAN Miner 3", ":in table")
    assert "already a character" in await party.refuses("/undo")


async def test_a_reminder_of_the_hidden_does_not_stop_undo_short_of_the_start(table):
    await table("/encounter start", "/encounter add Orc count:2", "/encounter next")
    await table("/encounter add Wolf hidden:true", "/encounter next", *["/undo"] * 5)
    assert not (await table.stored()).by_kind["encounter"]


async def test_there_may_be_nothing_to_undo(table):
    assert "nothing left to undo" in await table.refuses("/undo")


names = st.sampled_from(["Ana", "Bo", "Orc", "Orc 1", "Orc 2", "Troll", "party", "foes", "all"])
numbers = st.integers(-3, 25)


def line(template, *parts):
    return st.tuples(*parts).map(lambda values: template.format(*values))


LINES = st.one_of(
    line("/attack target:{} attacker:{} end-turn:{}", names, names, st.booleans()),
    line("/attack target:{} attacker:{} roll:{}", names, names, st.sampled_from([1, 20])),
    line("/encounter {} targets:{} {}", st.sampled_from(["damage", "area"]), names, st.just("")).map(
        lambda text: text + ("amount:2d6" if "damage" in text else "damage:3d6")
    ),
    line("/heal targets:{} amount:{}", names, numbers),
    line(
        "/encounter effect targets:{} name:dazed rounds:{} skip:{}", names, st.integers(1, 2), st.booleans()
    ),
    line("/encounter clear targets:{} name:dazed", names),
    line(
        "/encounter add name:{} count:{} hidden:{}",
        st.sampled_from(["Orc", "Troll"]),
        st.integers(1, 2),
        st.booleans(),
    ),
    line("/encounter {} {}", st.sampled_from(["join", "remove"]), names),
    line("/encounter initiative who:{} total:{}", names, numbers),
    line("/encounter set who:{} hp:{}", names, numbers),
    line(
        "/stance mode:{} who:{}", st.sampled_from(["standard", "full-defense", "parry", "two-weapons"]), names
    ),
    line("/character give item:dagger to:{} from:{}", names, names),
    line(
        "/character equip character:{} weapon:{}",
        names,
        st.sampled_from(["long bow", "heavy crossbow", "dagger"]),
    ),
    line("/repair item:{} character:Ana", st.sampled_from(["torso", "body", "shield", "mace"])),
    line(
        "/rules set {}",
        st.sampled_from(
            ["turn-order open", "reroll-initiative off", "fumbles-to-break 1", "initiative sides"]
        ),
    ),
    st.sampled_from(
        [
            "/encounter end",
            "/encounter start",
            "/rest character:Ana",
            "/character delete Bo",
            "/touch instant who:Bo",
        ]
    ),
    st.sampled_from(["/encounter next", ":press Group attack", ":press Spread out", ":press End turn"]),
    st.just("/encounter next"),
)


class Campaign(RuleBasedStateMachine):
    """Whatever is done, each undo gives back exactly the records that were stored before it."""

    def __init__(self):
        super().__init__()
        self.runner, self.folder = asyncio.Runner(), TemporaryDirectory()
        self.database = open_database(f"sqlite:///{self.folder.name}/campaign.db")
        self.table = ScriptedSession(Store(self.runner.run(self.database.__aenter__())))
        self.earlier = []

    def records(self):
        return self.runner.run(self.table.stored()).by_kind

    @initialize(
        kit=st.sampled_from(
            [
                ("hiveworld", "Bull ep:3 shield:hide", "Touched"),
                ("howley", "fighter shield:small", "ranger offhand:knife"),
            ]
        )
    )
    def gather(self, kit):
        ruleset, ana, bo = kit
        self.runner.run(
            self.table(
                f"/rules set ruleset {ruleset}",
                f"/character create name:Ana hp:15 armor:leather weapon:mace class:{ana}",
                f"/character create name:Bo hp:9 weapon:dagger class:{bo}",
                "/encounter start",
                "/encounter join Ana",
                "/encounter join Bo",
                "/encounter add name:Orc count:2",
            )
        )

    @rule(lines=st.lists(LINES, min_size=1, max_size=4))
    def act(self, lines):
        for typed in lines:
            before = self.records()
            said = Said(self.runner.run(self.table.answer(typed)))
            assert "went wrong" not in said.text
            if said.reply.to_log:
                self.earlier.append(before)
            else:
                assert self.records() == before

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        self.runner.run(self.table("/undo"))
        assert self.records() == self.earlier.pop()

    def teardown(self):
        try:
            while self.earlier:
                self.undo()
        finally:
            self.runner.run(self.database.__aexit__(None, None, None))
            self.runner.close()
            self.folder.cleanup()


TestCampaign = Campaign.TestCase
TestCampaign.settings = settings(max_examples=20, stateful_step_count=20)


async def test_a_fighter_is_not_changed_from_another_channel_where_it_would_block_undo(fight):
    await fight(":as alice", ":in chat")
    assert "another channel" in await fight.refuses("/character drop long sword")
    assert "another channel" in await fight.refuses("/heal Bran 0")


async def test_the_gm_learns_who_undid_a_secret_that_they_were_not_told(table):
    said = await table(
        ":as carol", "/encounter start", "/encounter add Stalker hidden:true hd:1", ":as gm", "/undo"
    )
    assert (said.text, said.public) == ("↩️ Undid carol's /encounter add", "")
    assert "gm · /undo" in (await table(":as carol", "/log")).text


async def test_an_undo_that_goes_back_a_turn_leaves_the_reminder_of_the_hidden_as_it_was(fight):
    await fight("/encounter add Stalker hidden:true hd:1")
    before = (await fight.stored()).by_kind
    assert "Still in hiding" in (await fight("/encounter next")).text
    assert "Still in hiding" not in (await fight("/undo")).text
    assert (await fight.stored()).by_kind == before
    assert "Still in hiding" in (await fight("/encounter next")).text
