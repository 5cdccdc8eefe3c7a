"""The stand-in's slash commands and buttons: sending one, and taking the bot's answers to it."""

import time

from aiohttp import web

from tools.payloads import BOT, answer, body_of, dm_channel, user

_EPHEMERAL, _THINKING, _NEW_MESSAGE = 64, 5, 4
_MANAGE_SERVER, _SECONDS_TO_ACKNOWLEDGE = 32, 3


class Interactions:
    """`sent` has an entry for each: when it was sent, acknowledged and answered, and the answer's messages."""

    def __init__(self, discord):
        self.discord, self.sent = discord, {}
        self.routes = [
            web.post("/api/interactions/{id}/{token}/callback", self._acknowledge),
            web.post("/api/webhooks/42/{token}", self._follow_up),
            web.patch("/api/webhooks/42/{token}/messages/{message}", self._edit_original),
        ]

    async def send(self, user_id, guild_id, channel_id, data, message=None, manager=False):
        """With no server, it is in the user's DMs. `message` is the one whose button is pressed."""
        token, gateway = str(self.discord.new_id()), self.discord.gateway
        kind = 5 if "components" in data else 3 if "custom_id" in data else 2
        event = {
            "id": token,
            "token": token,
            "type": kind,
            "data": data,
            "application_id": "42",
            "version": 1,
        }
        event |= {"attachment_size_limit": 10 * 2**20} | ({"message": message} if message else {})
        if guild_id:
            permissions = str(_MANAGE_SERVER if manager else 0)
            member = {
                "user": user(user_id),
                "roles": [],
                "flags": 0,
                "permissions": permissions,
                "joined_at": None,
            }
            channel = {
                "id": str(channel_id),
                "type": 0,
                "name": "war-room",
                "position": 0,
                "guild_id": str(guild_id),
            }
            event |= {
                "member": member,
                "guild_id": str(guild_id),
                "channel": channel,
                "app_permissions": str(2**50 - 1),
            }
        else:
            channel_id = dm_channel(user_id)
            event |= {"user": user(user_id), "channel": {"id": str(channel_id), "type": 1, "recipients": []}}
        entry = {"sent": time.time(), "channel": channel_id, "original": message, "messages": []}
        self.sent[token] = entry
        await gateway.shard_of(guild_id or 0).dispatch("INTERACTION_CREATE", event)
        return entry

    def _add_message(self, entry, body, files):
        """Only its user sees an ephemeral message, so it is in no channel's history."""
        hidden = (body.get("flags") or 0) & _EPHEMERAL
        return self.discord.store(entry["channel"], BOT, body, files, kept=not hidden)

    def _answered(self, entry, message):
        entry.setdefault("answered", time.time())
        entry["messages"].append(message)
        return answer(message)

    async def _acknowledge(self, request):
        token, (body, files) = request.match_info["token"], await body_of(request)
        entry = self.sent[token]
        if "acknowledged" in entry:
            return answer({"message": "Interaction has already been acknowledged", "code": 40060}, 400)
        if time.time() > entry["sent"] + _SECONDS_TO_ACKNOWLEDGE:
            return answer({"message": "Unknown interaction", "code": 10062}, 404)
        entry["acknowledged"] = time.time()
        if body["type"] in (_THINKING, _NEW_MESSAGE):
            entry["original"] = self._add_message(entry, body.get("data") or {}, files)
        if body["type"] == _NEW_MESSAGE:
            self._answered(entry, entry["original"])
        return answer({"interaction": {"id": token, "type": 2}, "resource": {"type": body["type"]}})

    async def _follow_up(self, request):
        entry = self.sent[request.match_info["token"]]
        return self._answered(entry, self._add_message(entry, *await body_of(request)))

    async def _edit_original(self, request):
        entry = self.sent[request.match_info["token"]]
        body, files = await body_of(request)
        message = entry.get("original") or self._add_message(entry, {"flags": _EPHEMERAL}, ())
        flags = message["flags"] | (body.get("flags") or 0)
        message |= {"components": body.get("components") or [], "files": files, "flags": flags}
        return self._answered(entry, message)


def command(name, **options):
    """The data of a slash command, like `command("game report", turn=3)`."""
    top, *below = name.split()
    given = [
        {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
        for key, value in options.items()
    ]
    for word in reversed(below):
        given = [{"type": 1, "name": word, "options": given}]
    return {"id": "1", "name": top, "type": 1, "options": given}


def press(custom_id):
    return {"custom_id": custom_id, "component_type": 2}


def filled_in(custom_id, orders):
    field = {"type": 4, "id": 2, "custom_id": "orders", "value": orders}
    return {"custom_id": custom_id, "components": [{"type": 18, "id": 1, "component": field}]}
