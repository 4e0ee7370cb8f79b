"""The `hauberk` command. Each subcommand imports what it needs, so that `hauberk roll` starts at once."""

import codecs
import io
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

import hauberk_rules
from hauberk_rules.dice import seeded_dice, system_dice
from hauberk_rules.errors import Refusal

if TYPE_CHECKING:
    from hauberk.settings import Settings

T = TypeVar("T")

NO_TOKEN = """\
There is no DISCORD_TOKEN. To get one, make an application at
https://discord.com/developers/applications, open Bot and press Reset Token.
Put it in a file called .env, as DISCORD_TOKEN=..., and run hauberk again."""

_PLAINER = {"−": "-", "→": "->", "≥": ">=", "≤": "<=", "▶": ">", "\N{VARIATION SELECTOR-16}": ""}

_file = click.argument("file", type=click.Path(path_type=Path))
_database = click.option("--database", metavar="URL", help="In place of DATABASE_URL.")
_force = click.option("--force", is_flag=True, help="Replace what is there.")


class _Plain(click.Group):
    """Turns a refusal into a message and a failing exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as error:
            click.echo(error, err=True)
            ctx.exit(1)


@click.group(cls=_Plain, invoke_without_command=True)
@click.pass_context
def app(context: click.Context) -> None:
    """A dice-and-combat bot for games where armor wears out.

    With DISCORD_TOKEN set, runs the bot. Without, plays a sample fight.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("plainer", _plainer)
        sys.stdout.reconfigure(errors="plainer")
    if context.invoked_subcommand is not None:
        return
    if _settings().token:
        context.invoke(run)
    else:
        from hauberk.terminal.play import sample

        click.echo(f"{NO_TOKEN}\n\nMeanwhile, here is the start of a sample fight.\n")
        _await(sample())


@app.command()
def run() -> None:
    """Run the Discord bot."""
    settings = _settings()
    if not settings.token:
        raise Refusal(NO_TOKEN)
    from hauberk.client.run import run

    _await(run(settings))


@app.command()
@_database
@click.option("--seed", type=int, help="Roll the same dice each time.")
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
def play(database: str | None, seed: int | None, as_json: bool) -> None:
    """Use the slash commands here, at a prompt or from standard input."""
    from hauberk.terminal.play import play

    dice = system_dice if seed is None else seeded_dice(seed)
    _await(play(database or _settings().database_url, dice, as_json=as_json))


@app.command(context_settings={"ignore_unknown_options": True})
@click.argument("expression", nargs=-1, required=True)
def roll(expression: tuple[str, ...]) -> None:
    """Roll dice, such as 4d6kh3."""
    rolled = hauberk_rules.roll(" ".join(expression))
    click.echo("\n".join((str(rolled), *rolled.expression.readings)))


@app.command()
@_file
@_database
@_force
def backup(file: Path, database: str | None, force: bool) -> None:
    """Copy the database to a file, even while the bot runs."""
    from hauberk.storage.backup import backup

    _await(backup(database or _settings().database_url, file, overwrite=force))
    click.echo(f"Backed up to {file}.")


@app.command()
@_file
@_database
@_force
def restore(file: Path, database: str | None, force: bool) -> None:
    """Bring a backup back, into SQLite or PostgreSQL."""
    from hauberk.storage.backup import restore

    kept = _await(restore(database or _settings().database_url, file, overwrite=force))
    click.echo(f"Restored from {file}." + (f" What it replaced is kept in {kept}." if kept else ""))


def _plainer(error: Any) -> tuple[str, int]:
    """What to print for a character that the output's encoding lacks, as on a pipe on Windows."""
    return _PLAINER.get(error.object[error.start], "?"), error.start + 1


def _settings() -> "Settings":
    from hauberk.settings import Settings

    return Settings.load()


def _await(work: Coroutine[Any, Any, T]) -> T:
    import asyncio

    return asyncio.run(work)
