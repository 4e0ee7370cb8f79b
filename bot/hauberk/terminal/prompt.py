"""The prompt, with the same completion as Discord's."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from hauberk.dispatch import registry
from hauberk.terminal.session import STEERING, Session, read_command, split_options
from hauberk_rules.errors import Refusal


async def typed_lines(session: Session) -> AsyncIterator[str]:
    prompt: PromptSession[str] = PromptSession(
        completer=Completions(session), bottom_toolbar=" /help explains · Tab completes · Ctrl-D leaves"
    )
    while True:
        try:
            yield await prompt.prompt_async(
                [("bold ansicyan", f"{session.caller.name} in {session.caller.channel}> ")]
            )
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


class Completions(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """Whole lines: commands, steering words and buttons."""
        typed = document.text_before_cursor
        lines = {f"/{name}": command.summary for name, command in registry.COMMANDS.items()}
        lines |= {f":{word}": does for word, does in STEERING.items()}
        if typed.startswith(":press "):
            lines = {f":press {label}": "" for label in self._session.buttons}
        for line, about in lines.items():
            if typed and line.lower().startswith(typed.lower()):
                yield Completion(line, -len(typed), display_meta=about)

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion]:
        completions = list(self.get_completions(document, complete_event))
        for completion in completions or await self._options(document.text_before_cursor):
            yield completion

    async def _options(self, typed: str) -> list[Completion]:
        """Values for the option being typed, then the names of the others."""
        try:
            command, rest = read_command(typed)
            texts = split_options(command, rest)
        except Refusal:
            return []
        name, text = list(texts.items())[-1]
        found = []
        if name:
            session, others = self._session, {key: value.strip() for key, value in texts.items()}
            choices = await registry.complete(
                session.runner, session.caller, command.options[name], text.strip(), others
            )
            found = [
                Completion(value, -len(text), label) for label, value in choices if value != text.strip()
            ]
        word = typed.rpartition(" ")[2]
        for option in command.options.values():
            if option.name not in texts and option.name.startswith(word):
                found.append(Completion(f"{option.name}:", -len(word), display_meta=option.help))
        return found
