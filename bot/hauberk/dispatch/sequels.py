"""What a command sets off in a fight's own channel, gathered into its reply."""

from hauberk.markup import in_channel
from hauberk.reply import Message, Reply
from hauberk_rules.records import replace


def joined(reply: Reply, sequel: Reply, here: str, there: str) -> Reply:
    """A reply with no message of its own has left the whole of the work to its sequel."""
    told = tuple(message for message in sequel.messages if not message.private)
    if not reply.messages:
        if not sequel.ok or sequel.repeated:
            return sequel
        asides = (replace(message, buttons=()) for message in sequel.messages if message.private)
        reply = replace(sequel, messages=(Message(f"Done, in {in_channel(there)}.", private=True), *asides))
    if here == there:
        return replace(reply, messages=reply.messages + told)
    return replace(reply, elsewhere=(*reply.elsewhere, *((there, message) for message in told)))
