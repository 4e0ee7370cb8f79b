"""How a command is defined: once, as a typed function, for Discord, the terminal and the manual."""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import UnionType
from typing import (
    Annotated,
    Any,
    Concatenate,
    Generic,
    Literal,
    NewType,
    ParamSpec,
    TypeVar,
    Union,
    Unpack,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import Struct

from hauberk.campaign.context import Context
from hauberk.commands import macros
from hauberk.commands.access import Access
from hauberk.reply import Button, HandlerId, Message, NewEntry, Reply, Style
from hauberk.storage.records import CLOSED, LOG_POLICIES, LogPolicy
from hauberk_rules.errors import Refusal, within
from hauberk_rules.model.combatant import Combatant
from hauberk_rules.names import HALF_A_CHARACTER, choose, yes_or_no


class Report(Struct, frozen=True, kw_only=True):
    private: bool = False  # the command's options hold secrets, which Discord would show with a public reply
    buttons: tuple[Button, ...] = ()
    own_buttons: tuple[Button, ...] = ()  # for the private answer
    undoes: int | None = None
    plays_on: bool = False  # if it is the turn of someone on auto, even though it was so before
    new_turn: bool = False  # the turn is to be called, even though it was so before
    reminds: bool = False  # the GM is to be told who is still in hiding
    menu: Message | None = None  # the private menu that was pressed, brought up to date


Answer = Reply | Report


def announce(ctx: Context, text: str, *subjects: Combatant) -> Report:
    ctx.note(text, *subjects)
    return Report()


def log_privately(text: str, *buttons: Button, undoable: bool = True) -> Reply:
    """Answer privately, with a record that only the GM and the caller can read."""
    return Reply((Message(text, True, buttons),), NewEntry("", text, undoable=undoable))


H = TypeVar("H", bound=Callable[..., Awaitable[Answer]])
P = ParamSpec("P")

Choice = tuple[str, str]  # what is shown, and what it types
Options = Mapping[str, Any]  # those typed so far, by name
Suggest = Callable[[Context, str, Options], Iterable[Choice]]

MemberId = NewType("MemberId", str)


@dataclass(frozen=True)
class SuggestCombatants:
    """Autocomplete that offers combatants, by which an option is known to name some."""

    suggest: Suggest

    def __call__(self, ctx: Context, typed: str, options: Options) -> Iterable[Choice]:
        return self.suggest(ctx, typed, options)


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True)
class Help:
    """Describes an option, as in `Annotated[int, Help("Days of rest", (0, 999))]`."""

    text: str
    bounds: tuple[int, int] | None = None
    suggest: Suggest | None = None
    longest: int = 500
    name: str | None = None  # where that is not the parameter's
    dice: bool = False  # it takes dice, and so the caller's macros
    positional: bool = False  # at a terminal it may go without its name, as a required option may


@dataclass(frozen=True)
class Option:
    name: str
    parameter: str
    kind: Any  # str, int, bool, MemberId or Upload
    about: Help
    required: bool
    choices: tuple[str, ...]

    @property
    def help(self) -> str:
        bounds = self.about.bounds
        allowed = ", ".join(self.choices)
        if bounds and bounds[1] < 10**6:
            allowed = f"{bounds[0]:,} to {bounds[1]:,}"
        return f"{self.about.text} ({allowed})" if allowed else self.about.text

    def read(self, text: str) -> Any:
        """A value from its text, where Discord has not read it for us."""
        if not text:
            raise Refusal(f"{self.name} needs a value.")
        if self.kind is int:
            if not re.fullmatch(r"[+−-]?\d{1,18}", text):
                raise Refusal(f"{self.name} is a whole number, not “{text[:20]}”.")
            return int(text.replace("−", "-"))
        if self.kind is bool:
            if (answer := yes_or_no(text)) is None:
                raise Refusal(f"{self.name} is true or false, not “{text[:20]}”.")
            return answer
        return text

    def accept(self, value: Any) -> Any:
        """Check a value, whichever way it came."""
        if self.about.bounds:
            return within(self.name, value, self.about.bounds)
        if isinstance(value, str) and len(value) > self.about.longest:
            raise Refusal(
                f"{self.name} is at most {self.about.longest:,} characters; that is {len(value):,}."
            )
        if isinstance(value, str) and HALF_A_CHARACTER.search(value):
            raise Refusal(
                f"{self.name} holds half of an emoji or other character. Delete it and type it again."
            )
        return choose(value, self.choices, self.name) if self.choices else value


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    options: dict[str, Option]
    access: Access
    handler: Callable[..., Awaitable[Answer]]
    slow: bool  # known to take a while, so Discord is told at once to wait

    async def run(self, ctx: Context, typed: Mapping[str, Any]) -> Answer:
        values = {name: self.options[name].accept(value) for name, value in typed.items()}
        values |= {name: macros.expand(ctx, values[name]) for name in values if self.options[name].about.dice}
        self.access.check(ctx, values)
        arguments = {self.options[name].parameter: value for name, value in values.items()}
        return await self.handler(ctx, **arguments)

    def names_in(self, values: Mapping[str, Any]) -> list[str]:
        """The text of those options that name combatants."""
        return [
            text
            for name, text in values.items()
            if isinstance(self.options[name].about.suggest, SuggestCombatants)
        ]

    @property
    def usage(self) -> str:
        words = (name if option.required else f"[{name}]" for name, option in self.options.items())
        return " ".join((f"/{self.name}", *words))


@dataclass(frozen=True)
class ButtonHandler(Generic[P]):
    """What a button does. Its id is in messages already posted, so it never changes."""

    id: HandlerId
    command: str  # the slash command that does the same
    access: Access
    handler: Callable[Concatenate[Context, P], Awaitable[Answer]]
    parameters: tuple[str, ...]
    style: Style
    once: bool  # each such button works once; the others tell for themselves when they are stale

    def button(self, label: str, /, *arguments: P.args, **_: P.kwargs) -> Button:
        return Button(label, self.id, tuple(map(str, arguments)), self.style)

    async def run(self, ctx: Context, /, *arguments: P.args, **keywords: P.kwargs) -> Answer:
        self.access.check(ctx, dict(zip(self.parameters, arguments, strict=True)))
        return await self.handler(ctx, *arguments, **keywords)


@dataclass
class Cog:
    """The commands and buttons of one module."""

    log: LogPolicy = CLOSED  # of each command that declares none. A button has its command's.
    commands: list[Command] = field(default_factory=list)
    buttons: list[ButtonHandler[...]] = field(default_factory=list)

    def command(
        self, name: str, *, by: Access, slow: bool = False, log: LogPolicy | None = None
    ) -> Callable[[H], H]:
        def define(handler: H) -> H:
            LOG_POLICIES[f"/{name}"] = log or self.log
            options = {it.name: it for it in sorted(_options(handler), key=lambda it: not it.required)}
            summary = (inspect.getdoc(handler) or "").partition("\n")[0]
            self.commands.append(Command(name, summary, options, by, handler, slow))
            return handler

        return define

    def button(
        self, id_: str, command: str, *, by: Access, style: Style = "secondary", once: bool = False
    ) -> Callable[[Callable[Concatenate[Context, P], Awaitable[Answer]]], ButtonHandler[P]]:
        def define(handler: Callable[Concatenate[Context, P], Awaitable[Answer]]) -> ButtonHandler[P]:
            _ctx, *parameters = inspect.signature(handler).parameters
            press = ButtonHandler(HandlerId(id_), command, by, handler, tuple(parameters), style, once)
            self.buttons.append(press)
            return press

        return define


def _options(handler: Callable[..., object]) -> Iterator[Option]:
    _ctx, *parameters = inspect.signature(handler).parameters.values()
    for parameter in parameters:
        if get_origin(parameter.annotation) is Unpack:  # a set of options that several commands share
            (shared,) = get_args(parameter.annotation)
            for name, annotation in get_type_hints(shared, include_extras=True).items():
                yield _option(name, annotation, required=False)
        else:
            yield _option(parameter.name, parameter.annotation, required=parameter.default is parameter.empty)


def _option(parameter: str, annotation: Any, *, required: bool) -> Option:
    if get_origin(annotation) in (Union, UnionType):
        annotation, _none = get_args(annotation)
    assert get_origin(annotation) is Annotated, f"the option {parameter} needs a Help"
    kind, about = get_args(annotation)
    choices = get_args(kind) if get_origin(kind) is Literal else ()
    assert choices or kind in (str, int, bool, MemberId, Upload), f"the option {parameter} cannot be a {kind}"
    name = about.name or parameter.rstrip("_").replace("_", "-")
    return Option(name, parameter, str if choices else kind, about, required, choices)
