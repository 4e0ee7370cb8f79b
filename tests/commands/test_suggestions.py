"""A suggested ability does nothing until the GM takes it, with one press."""

BLOCK = "Asps (2): AC 9; HD 1; Dmg 1-4; SA poison"
LINE = "on wound: save poison or dead"
BUTTON = f"💡 {LINE}"


async def test_in_a_fight_it_goes_to_all_of_the_kind(table):
    await table("/encounter start")
    pasted = await table(f'/encounter paste text:"{BLOCK}"')
    shown = [repr(message) for message in pasted.reply.messages if not message.private]
    assert shown and not any("poison" in message for message in shown)
    assert "Applied to" in (await table(f":press {BUTTON}")).text
    for name in ("Asp 1", "Asp 2"):
        assert LINE in (await table(f"/character sheet {name}")).text


async def test_in_the_bestiary(table):
    await table(f'/bestiary add text:"{BLOCK}"')
    assert "for “poison”" in (await table("/bestiary show Asp")).text
    await table(f":press {BUTTON}")
    shown = await table("/bestiary show Asp")
    assert f"Applied: {LINE}" in shown.text and BUTTON not in shown.buttons


async def test_in_a_prepared_room(table):
    await table(f'/prepared add name:Pit text:"{BLOCK}"')
    assert BUTTON in (await table("/encounter start prepared:Pit")).buttons
    assert "for “poison”" in (await table("/prepared show Pit")).text
    await table(f":press {BUTTON}")
    shown = await table("/prepared show Pit")
    assert f"Applied: {LINE}" in shown.text and BUTTON not in shown.buttons
