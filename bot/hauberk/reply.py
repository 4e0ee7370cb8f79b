"""Who gives a command, and what it answers, in a form that both Discord and the terminal can show."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NewType

from msgspec import Struct

from hauberk_rules.errors import Refusal
from hauberk_rules.model import replace


class Caller(Struct, frozen=True, kw_only=True):
    server: str
    channel: str
    parent: str | None = None  # the channel that this thread is in
    member: str
    name: str
    manages_server: bool = False
    has_role: Callable[[str], bool] = lambda role: False
    roles: Callable[[], Mapping[str, str]] | None = None  # the server's, id by name; the terminal has none
    token: str | None = None  # commands with the same token are carried out once
    show_progress: Callable[[str], None] = lambda text: None  # of slow work, to them alone


HandlerId = NewType("HandlerId", str)
Style = Literal["primary", "secondary", "danger"]


class Button(Struct, frozen=True):
    """Pressing it calls the handler with that id, with these arguments. Handlers make their own buttons."""

    label: str
    handler: HandlerId
    arguments: tuple[str, ...] = ()
    style: Style = "secondary"


MOST_OPTIONS = 25


class Select(Struct, frozen=True):
    """A list to choose several from. Its options are buttons that differ only in label and last argument."""

    hint: str
    options: tuple[Button, ...]
    most: int = 1


def together(options: Sequence[Button]) -> Button:
    """What choosing these options of a select presses: their last arguments, with commas between them."""
    *shared, _ = options[0].arguments
    last = ",".join(option.arguments[-1] for option in options)
    return replace(options[0], arguments=(*shared, last))


class File(Struct, frozen=True):
    name: str
    data: bytes
    description: str | None = None  # a picture's alt text


class Message(Struct, frozen=True):
    text: str  # in Discord's markdown, with users' text escaped
    private: bool = False
    buttons: tuple[Button, ...] = ()
    file: File | None = None
    pings: tuple[str, ...] = ()  # the only members whom it may notify
    select: Select | None = None
    menu: bool = False  # it only asks: the next private answer takes its place, and a public one clears it

    @property
    def choices(self) -> tuple[Button, ...]:
        """All that can be pressed or chosen."""
        return (*(self.select.options if self.select else ()), *self.buttons)


class Field(Struct, frozen=True):
    """One box of a form."""

    option: str
    label: str
    about: str | None = None
    value: str | None = None
    example: str | None = None
    choices: tuple[str, ...] = ()
    many_lines: bool = False
    required: bool = True


class Prompt(Struct, frozen=True):
    """A form, whose fields go to a command as options."""

    title: str
    fields: tuple[Field, ...]
    command: str = ""
    given: dict[str, str | int] = {}  # the command's other options


def text_box(title: str, example: str) -> Prompt:
    about = "If it fills this box, use the command's file option instead."
    return Prompt(title, (Field("text", "Text", about, example=example, many_lines=True),))


class NewEntry(Struct, frozen=True):
    """What the log is to keep."""

    public: str
    secret: str  # the same, as the GM is told it
    memo: str | None = None  # for a button that needs more than its id can hold
    undoable: bool = True
    undoes: int | None = None  # the entry that it strikes out
    erases: Literal["mine", "server"] | None = None  # taken out of the log, which will not say who did


class Reply(Struct, frozen=True):
    """The first message answers the command. Any others follow it."""

    messages: tuple[Message, ...] = ()
    to_log: NewEntry | None = None
    elsewhere: tuple[tuple[str, Message], ...] = ()  # for other channels, each with its own
    prompt: Prompt | None = None
    total: int | None = None
    ok: bool = True
    repeated: bool = False  # the command had been carried out before


class WrongChannel(Refusal):
    """A refusal for the sake of a fight in another channel, which the reply links to."""

    def __init__(self, text: str, channel: str) -> None:
        super().__init__(text)
        self.channel = channel


def public(text: str, *buttons: Button, file: File | None = None) -> Reply:
    return Reply((Message(text, False, buttons, file),))


def menu(text: str, *buttons: Button, select: Select | None = None) -> Reply:
    return Reply((Message(text, True, buttons, select=select, menu=True),))


def private(text: str, *buttons: Button, file: File | None = None) -> Reply:
    return Reply((Message(text, True, buttons, file),))
