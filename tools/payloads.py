"""What the stand-in for Discord sends, and reading what it is sent."""

import json
import re

from aiohttp import web

BOT = {"id": "1", "username": "Umpire", "discriminator": "0", "avatar": None, "bot": True}


def answer(body, status=200, **headers):
    # discord.py compares the content type exactly, so it must carry no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers
    )


def user(user_id):
    return {"id": str(user_id), "username": f"Player {user_id}", "discriminator": "0", "avatar": None}


def dm_channel(user_id):
    return 10**6 + user_id


async def body_of(request):
    """A request's JSON, and the names of its files."""
    if not request.content_type.startswith("multipart"):
        return await request.json(), []
    data = await request.read()  # `post` would write each file to the disk that the bot is using
    body = re.search(rb'name="payload_json".*?\r\n\r\n(.*?)\r\n--', data, re.DOTALL)
    return json.loads(body[1]), [name.decode() for name in re.findall(rb'\]"; filename="(.*?)"', data)]


def _within(components):
    for component in components:
        yield component
        yield from _within(component.get("components", ()))


def words(message):
    """All the text that a message shows."""
    return "\n".join(
        filter(None, [message["content"], *(c.get("content") for c in _within(message["components"]))])
    )


def buttons(message):
    """The id of each button, by its label."""
    return {c["label"]: c["custom_id"] for c in _within(message["components"]) if "label" in c}
