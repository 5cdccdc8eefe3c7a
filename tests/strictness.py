"""What the real Discord does, and refuses, that simcord does not."""

import re

import discord
from simcord.backend.errors import BackendError
from simcord.components import walk_components

from bot.chat.layout import size

COMPONENTS_V2 = discord.MessageFlags.components_v2.flag


def counted_characters(command):
    """Discord counts the names, descriptions and values of a command, its options and their choices."""
    own = sum(len(str(command.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(counted_characters, command.get("options", []) + command.get("choices", [])))


class Strictness:
    """Sits in front of simcord's router, and notes what the real Discord would refuse."""

    def __init__(self, dispatch):
        self.dispatch, self.faults = dispatch, []
        self.unanswered = False
        self.lose_responses_to = None
        self.refuse = None  # given a request's method, path and files, it may give Discord's status and code

    def __call__(self, backend, method, path, *, json=None, files=None, **rest):
        body = json if isinstance(json, dict) else {}
        self.check(len(str(body.get("nonce", ""))) <= 25, "nonce too long")
        for file in files or ():
            self.check(0 < len(file.description or "") <= 1024, "alt text missing or too long")
            self.check(len(file.fp.getvalue()) < 10 * 2**20, "file too large")
        self.check(len(files or ()) <= 10, "too many files")
        self.check_components(body.get("data") or body, files)
        if path.endswith("/threads"):
            self.check(len(body["name"]) <= 100, "thread name too long")
        if path.endswith("/commands") and method == "PUT":
            for command in json:
                self.check_command(command)
        if path.endswith("/callback"):
            self.unanswered = False
            choices = body.get("data", {}).get("choices", [])
            self.check(len(choices) <= 25, "too many choices")
            self.check(
                all(len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in choices), "choice too long"
            )
        else:
            self.check(not self.unanswered, f"{method} {path} before the interaction was acknowledged")
        if target := re.match(r"/channels/(\d+)/messages", path):
            self.check_channel(backend, backend.channels.get(int(target[1])), method, files)
        if self.refuse and (refusal := self.refuse(method, path, files)):
            raise BackendError(*refusal, "refused by the test")
        if body == {
            "archived": True
        }:  # simcord asks for Manage Threads, which a thread's creator does not need
            thread = backend.channels[int(path.rpartition("/")[2])]
            self.check(thread.owner_id == backend.bot_user.id, "archived someone else's thread")
            thread.thread_metadata.archived = True
            return {}
        result = self.dispatch(backend, method, path, json=json, files=files, **rest)
        if method == "POST" and path == self.lose_responses_to:
            self.lose_responses_to = None
            raise BackendError(503, 0, "the response was lost")
        return result

    def check(self, holds, fault):
        if not holds:
            self.faults.append(fault)

    def check_components(self, body, files):
        nodes = list(walk_components(body.get("components") or []))
        items = [node for node in nodes if "custom_id" in node]
        self.check(
            len(nodes) <= 40 and len({item["custom_id"] for item in items}) == len(items), "bad components"
        )
        self.check(
            all(len(i["custom_id"]) <= 100 and len(i.get("options", ())) <= 25 for i in items),
            "component too large",
        )
        if (body.get("flags") or 0) & COMPONENTS_V2:
            self.check(sum(size(node.get("content", "")) for node in nodes) <= 4000, "too much text")
            self.check(
                all(f"attachment://{file.filename}" in str(nodes) for file in files or ()), "file not shown"
            )

    def check_command(self, command, top=True):
        self.check(len(command["name"]) <= 32 and len(command["description"]) <= 100, "command text too long")
        self.check(len(command.get("options", [])) <= 25, "too many options")
        self.check(not top or counted_characters(command) <= 8000, "command too large")
        for option in command.get("options", []):
            self.check_command(option, top=False)

    def check_channel(self, backend, channel, method, files):
        if channel is None or channel.guild_id is None:
            return
        if files:
            backend.require_permissions(channel.guild_id, backend.bot_user.id, channel.id, "attach_files")
        metadata = channel.thread_metadata if channel.is_thread else None
        if metadata and metadata.archived and method != "GET":
            if metadata.locked or method != "POST":
                raise BackendError(400, 50083, "Thread is archived")
            metadata.archived = False


def as_discord_does(message_payload):
    """Discord leaves the files that components show out of a message's attachments. simcord keeps them."""

    def payload(*arguments, **options):
        message = message_payload(*arguments, **options)
        shown = str(message["components"])
        return message | {
            "attachments": [file for file in message["attachments"] if file["url"] not in shown]
        }

    return payload
