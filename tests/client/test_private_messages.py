"""Menus and forms as Discord shows them: one message, edited in place, and cleared when it is spent."""

import pytest


def private(server, member):
    return [message for message in server.channel.history(viewer=member) if message.flags.ephemeral]


def part(message, kind="label"):
    return [each for row in message.components for each in row.children if hasattr(each, kind)]


@pytest.fixture
async def turn(server):
    """The message that calls Alice's mage, who faces 13 foes."""
    gm, alice, table = server.gm, server.alice, server.channel
    await gm.slash(table, "rules set", rule="ground", value="off")
    await gm.slash(table, "encounter start", ruleset="adnd")
    await alice.slash(table, "character create", name="Ysolde", join=True, **{"class": "mage"})
    for name, count in (("Goblin", "9"), ("Orc", "4")):
        await gm.slash(table, "encounter add", name=name, count=count, hd="1")
    await gm.slash(table, "encounter initiative", who="Ysolde", total=-9)
    return (await gm.slash(table, "encounter next")).response.message


@pytest.mark.parametrize("patience", [60, 0], ids=["at once", "deferred"])
async def test_sleep_on_four_orcs_takes_three_presses_and_leaves_nothing(server, turn, patience):
    alice = server.alice
    await alice.click(turn, label="Cast")
    server.bot._patience = patience
    (spells,) = private(server, alice)
    await alice.click(spells, label="Sleep (1)")
    (targets,) = private(server, alice)
    assert targets.id == spells.id
    (select,) = part(targets, "options")
    server.dice.load("d4=4,4")
    orcs = [option.value for option in select.options if option.label == "All orcs (4)"]
    await alice.select(targets, orcs, custom_id=select.custom_id)
    assert not private(server, alice)
    told = server.channel.history(viewer=server.bob)[-1]
    assert "Orc 1–4" in told.content and told.interaction_metadata is None


async def test_a_private_message_that_is_no_menu_stays_and_nothing_public_hangs_from_it(server, turn):
    status = (await server.gm.slash(server.channel, "encounter status")).response.message
    await server.gm.click(status, label="End turn")
    assert status.content in [message.content for message in private(server, server.gm)]
    told = server.channel.history(viewer=server.bob)[-1]
    assert told.id != turn.id and told.interaction_metadata is None


async def test_a_refused_form_opens_again_as_it_was_typed(server):
    alice = server.alice
    opened = (await server.gm.slash(server.channel, "encounter start", ruleset="adnd")).response.message
    form = await alice.click((await alice.click(opened, label="Join")).response.message, label="Create")
    typed = {"name": "Ysolde", "class": ["mage"], "level": "5", "hp": ""}
    for slip in ({"hp": "lots"}, {"level": "fifth"}):
        await alice.submit_modal(form, typed | slip)
        (refused,) = private(server, alice)
        form = await alice.click(refused, label="Try again")
        boxes = {label["component"]["custom_id"]: label["component"] for label in form.modal["components"]}
        classes = [option["value"] for option in boxes.pop("class")["options"] if option.get("default")]
        assert {name: box.get("value", "") for name, box in boxes.items()} | {
            "class": classes
        } == typed | slip
    await alice.submit_modal(form, typed)
    assert not private(server, alice)
    assert "13/13 hp" in server.channel.history(viewer=server.bob)[-1].content


async def test_a_refused_paste_keeps_its_text_and_options_until_a_restart(server):
    gm, table = server.gm, server.channel
    await gm.slash(table, "encounter start")
    box = await gm.slash(table, "encounter paste", side="wolves")
    refused = (await gm.submit_modal(box, {"text": "No figures\nat all"})).response.message
    again = await gm.click(refused, label="Try again")
    assert again.modal["custom_id"] == box.modal["custom_id"]
    assert again.modal["components"][0]["component"]["value"] == "No figures\nat all"
    await server.restart()
    await gm.click(refused, label="Try again")
    assert "Begin the form anew" in private(server, gm)[-1].content
