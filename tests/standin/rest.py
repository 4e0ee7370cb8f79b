"""Discord's REST API, as far as a bot like this one uses it. Routes are named as Discord's own are."""

import re
from dataclasses import dataclass

from tests.standin import payloads

_MESSAGE, _DEFERRAL, _NO_CHANGE, _UPDATE, _CHOICES = 4, 5, 6, 7, 8
_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
_POSTED = "/channels/{channel_id}/messages/{message_id}"

ROUTES = []


@dataclass
class Request:
    method: str
    path: str
    body: object
    files: dict
    route: str | None = None
    status: int | None = None


@dataclass
class Refused(Exception):
    status: int
    code: int = 0
    retry_after: float = 0.05


def route(method, template):
    def register(handler):
        ROUTES.append((method, template, re.compile(re.sub(r"{\w+}", "([^/]+)", template)), handler))
        return handler

    return register


@route("GET", "/users/@me")
def user(standin, request):
    return payloads.BOT


@route("GET", "/oauth2/applications/@me")
def application(standin, request):
    return payloads.APPLICATION_INFO


@route("GET", "/gateway/bot")
def gateway(standin, request):
    left = standin.gateway.logins_left
    limit = {"total": 1_000, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": f"ws://127.0.0.1:{standin.port}/gateway", "shards": 1, "session_start_limit": limit}


@route("PUT", "/applications/{application_id}/commands")
def sync(standin, request, application_id):
    return [each | {"id": payloads.snowflake(), "application_id": application_id} for each in request.body]


@route("POST", "/interactions/{interaction_id}/{interaction_token}/callback")
def callback(standin, request, id_, token):
    interaction, kind, data = standin.interactions[token], request.body["type"], request.body.get("data", {})
    if interaction.acknowledged:
        raise Refused(400, 40060)
    interaction.acknowledged = True
    if kind in (_MESSAGE, _DEFERRAL):
        interaction.original = interaction.channel.post(data, request.files, interaction)
        interaction.deferred = interaction.original.thinking = kind == _DEFERRAL
    if kind in (_NO_CHANGE, _UPDATE):
        interaction.original = interaction.pressed
        interaction.original.body = interaction.original.body | data
        interaction.channel.awaited.append(interaction)
    if kind not in (_DEFERRAL, _NO_CHANGE):
        interaction.show(interaction.original or (data["choices"] if kind == _CHOICES else data))
    return {"interaction": {"id": id_, "type": interaction.payload["type"]}}


@route("POST", "/webhooks/{webhook_id}/{webhook_token}")
def follow_up(standin, request, application_id, token):
    interaction = _acknowledged(standin, token)
    if interaction.original.thinking:  # the first follow-up fills in the deferral, however private either is
        return edit_original(standin, request, application_id, token)
    interaction.show(message := interaction.channel.post(request.body, request.files, interaction))
    return message.payload


@route("PATCH", _ORIGINAL)
def edit_original(standin, request, _, token):
    interaction = _acknowledged(standin, token)
    interaction.show(message := _edited(interaction.original, request))
    return message.payload


@route("DELETE", _ORIGINAL)
def delete_original(standin, request, _, token):
    _acknowledged(standin, token).original.delete()


@route("GET", "/channels/{channel_id}")
def channel(standin, request, channel_id):
    return _channel(standin, channel_id).payload


@route("POST", "/channels/{channel_id}/messages")
def post(standin, request, channel_id):
    channel = _channel(standin, channel_id)
    message = channel.post(request.body, request.files)
    while channel.awaited and not request.body.get("embeds"):  # which would be the board
        channel.awaited.pop().show(message)
    return message.payload


@route("PATCH", _POSTED)
def edit(standin, request, *ids):
    return _edited(_message(standin, *ids), request).payload


@route("DELETE", _POSTED)
def delete(standin, request, *ids):
    _message(standin, *ids).delete()


@route("PUT", "/channels/{channel_id}/messages/pins/{message_id}")
def pin(standin, request, *ids):
    _message(standin, *ids).pinned = True


def _acknowledged(standin, token):
    if not standin.interactions[token].acknowledged:
        raise Refused(404, 10015)
    return standin.interactions[token]


def _channel(standin, channel_id):
    if channel_id not in standin.channels:
        raise Refused(404, 10003)
    return standin.channels[channel_id]


def _message(standin, channel_id, message_id):
    if not (message := _channel(standin, channel_id).messages.get(message_id)):
        raise Refused(404, 10008)
    return message


def _edited(message, request):
    message.body = message.body | request.body | {"flags": message.body.get("flags")}
    message.files, message.thinking = request.files, False
    return message
