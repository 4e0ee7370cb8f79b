"""All of a server's campaigns at once, for the few commands that reach beyond their own."""

from collections.abc import Callable, Iterable

from hauberk.storage.directory import Charter, Deleted, Directory, created_id
from hauberk.storage.documents import State
from hauberk.table.records import Records
from hauberk_rules.records import replace


class NeedsServer(Exception):
    """Breaks a handler off, to be begun again while every campaign of the server is held still."""


class Server:
    def __init__(
        self, id_: str, here: str, held: dict[str, State], open_: Callable[[str, State], Records]
    ) -> None:
        self.id, self._held, self._open = id_, held, open_
        self.here = open_(here, held[here])
        self.opened = {here: self.here}  # those that this command will store anew
        self.dissolved: set[str] = set()

    @property
    def campaigns(self) -> dict[str, Records]:
        """The default one first, and the deleted ones too."""
        ids = (self.id, *self.here.directory.stored)
        if any(id_ not in self._held for id_ in ids):
            raise NeedsServer
        for id_ in ids:
            if id_ not in self.opened:
                self.opened[id_] = self._open(id_, self._held[id_])
        return {id_: self.opened[id_] for id_ in ids}

    @property
    def default(self) -> Records:
        return self.here if self.here.campaign == self.id else self.campaigns[self.id]

    def create(self, charter: Charter) -> str:
        id_, directory = created_id(self.id, self.campaigns[self.id].number), self.here.directory
        self._held[id_] = State.read(0, [])
        self.opened[id_] = self._open(id_, self._held[id_])
        self._publish(replace(directory, campaigns=directory.campaigns | {id_: charter}))
        return id_

    def amend(self, id_: str, charter: Charter) -> None:
        directory = self.here.directory
        if deleted := directory.deleted.get(id_):
            amended = replace(directory, deleted=directory.deleted | {id_: replace(deleted, charter=charter)})
        else:
            amended = replace(directory, campaigns=directory.campaigns | {id_: charter})
        self._publish(amended)

    def bind(self, channel: str, id_: str | None) -> None:
        channels = {each: bound for each, bound in self.here.directory.channels.items() if each != channel}
        self._publish(replace(self.here.directory, channels=channels | ({channel: id_} if id_ else {})))

    def delete(self, id_: str, until: int, *, by_its_gm: bool) -> None:
        """Take it out of play, and keep all that it holds."""
        directory, rest = self.here.directory, _without(self.here.directory, id_)
        deleted = Deleted(directory.campaigns[id_], directory.channels_of(id_), until, by_its_gm)
        self._publish(replace(rest, deleted=rest.deleted | {id_: deleted}))

    def restore(self, id_: str, charter: Charter, channels: Iterable[str]) -> None:
        rest = _without(self.here.directory, id_)
        bound = rest.channels | dict.fromkeys(channels, id_)
        self._publish(replace(rest, campaigns=rest.campaigns | {id_: charter}, channels=bound))

    def dissolve(self, id_: str) -> None:
        """Erase it for good."""
        self._publish(_without(self.here.directory, id_))
        self.opened[id_].erase()
        self.dissolved.add(id_)

    def _publish(self, directory: Directory) -> None:
        for records in (self.campaigns | self.opened).values():
            records.directory = directory


def _without(directory: Directory, id_: str) -> Directory:
    return Directory(
        {each: charter for each, charter in directory.campaigns.items() if each != id_},
        {channel: bound for channel, bound in directory.channels.items() if bound != id_},
        {each: deleted for each, deleted in directory.deleted.items() if each != id_},
    )
