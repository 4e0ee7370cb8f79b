"""Discord hands over an integer without its plus, so a figure that can be added to is text."""


async def test_a_signed_figure_adds(server):
    made = {"name": "Bran", "class": "Bull", "hp": 30, "ep": 4, "xp": 1_000}
    await server.alice.slash(server.channel, "character create", **made)
    await server.alice.slash(server.channel, "character edit", hp="+7", ep="-1", xp="+500")
    sheet = (await server.alice.slash(server.channel, "character sheet")).response.content
    assert all(figure in sheet for figure in ("37/37", "3/3", "1,500 XP")), sheet
