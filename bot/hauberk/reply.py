"""What a command answers, in a form that both Discord and the terminal can show."""

from typing import Literal, NewType

from msgspec import Struct

from hauberk_rules.errors import Refusal

HandlerId = NewType("HandlerId", str)
Style = Literal["primary", "secondary", "danger"]


class Button(Struct, frozen=True):
    """Pressing it calls the handler with that id, with these arguments. Handlers make their own buttons."""

    label: str
    handler: HandlerId
    arguments: tuple[str, ...] = ()
    style: Style = "secondary"


class File(Struct, frozen=True):
    name: str
    data: bytes
    description: str | None = None  # a picture's alt text


class Message(Struct, frozen=True):
    text: str  # in Discord's markdown, with users' text escaped
    private: bool = False
    buttons: tuple[Button, ...] = ()
    file: File | None = None
    ping: str | None = None  # the one member whom it may notify


class Prompt(Struct, frozen=True):
    """A request for many lines, which go back to the same command as its `text`."""

    title: str
    example: str


class Record(Struct, frozen=True):
    """What the log is to keep."""

    public: str
    secret: str  # the same, as the GM is told it
    memo: str | None = None  # for a button that needs more than its id can hold
    undoable: bool = True
    undoes: int | None = None  # the entry that it strikes out
    erases: Literal["mine", "server"] | None = (
        None  # what it takes out of the log, which will not say who did
    )


class Reply(Struct, frozen=True):
    """The first message answers the command. Any others follow it."""

    messages: tuple[Message, ...] = ()
    record: Record | None = None
    elsewhere: tuple[tuple[str, Message], ...] = ()  # for other channels, each with its own
    prompt: Prompt | None = None
    total: int | None = None
    ok: bool = True
    repeated: bool = False  # the command had been carried out before


class Elsewhere(Refusal):
    """A refusal for the sake of a fight in another channel, which the reply links to."""

    def __init__(self, text: str, channel: str) -> None:
        super().__init__(text)
        self.channel = channel


def public(text: str, *buttons: Button, file: File | None = None) -> Reply:
    return Reply((Message(text, False, buttons, file),))


def private(text: str, *buttons: Button, file: File | None = None) -> Reply:
    return Reply((Message(text, True, buttons, file),))
