"""What a release offered to programs, and whether this checkout still offers it.

    python -m tools.interface > tests/released/<commit>.json

records the checkout's interface. Each entry is a name with its parameters, or with null if it takes no call.
A parameter is written `name`, `name=` if it is optional, and `*name` if it must be given by keyword.
"""

import ast
import asyncio
import importlib
import inspect
import json
import pkgutil
import tempfile
import textwrap
from pathlib import Path

import typer.main

from bot.chat.client import SealedOrders
from bot.cli import app
from bot.games import CATALOG
from bot.host.core.host import Host

PACKAGES = ("bot", "db", "engine", "render")


def parameters_of(thing):
    if not callable(thing) or not (inspect.isclass(thing) or inspect.isroutine(thing)):
        return None
    try:
        signature = inspect.signature(thing)
    except ValueError:  # a class that takes its constructor from C
        return None
    written = []
    for parameter in signature.parameters.values():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        star = "*" if parameter.kind is parameter.KEYWORD_ONLY else ""
        optional = "" if parameter.default is parameter.empty else "="
        written.append(f"{star}{parameter.name}{optional}")
    return written


def _names_bound(statements):
    """What a module or a class body defines, or imports under its own name in order to offer it."""
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.ImportFrom):
            yield from (alias.name for alias in node.names if alias.asname == alias.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (name.id for name in ast.walk(target) if isinstance(name, ast.Name))


def _members(class_node):
    yield from _names_bound(class_node.body)
    for node in ast.walk(class_node):
        stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if stored and isinstance(node.value, ast.Name) and node.value.id == "self":
            yield node.attr


def python_names():
    for package in PACKAGES:
        for found in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
            body = ast.parse(inspect.getsource(importlib.import_module(found.name))).body
            names = list(_names_bound(body))
            for node in body:
                if isinstance(node, ast.ClassDef):
                    names += [f"{node.name}.{member}" for member in _members(node)]
            for name in names:
                if not any(part.startswith("_") for part in name.split(".")):
                    yield f"{found.name}:{name}"


def _instances_have(owner, member):
    for parent in owner.__mro__:
        if parent.__module__.startswith((*PACKAGES, "sealed_orders")):
            (node,) = ast.parse(textwrap.dedent(inspect.getsource(parent))).body
            if member in _members(node):
                return True
    return False


def offered(name):
    """The parameters of a Python name as it is now. Raises ImportError or AttributeError if it is gone."""
    module, _, path = name.partition(":")
    first, _, member = path.partition(".")
    thing = getattr(importlib.import_module(module), first)
    if not member:
        return parameters_of(thing)
    if not hasattr(thing, member) and _instances_have(thing, member):
        return None
    return parameters_of(getattr(thing, member))


async def commands():
    """The slash commands and those of the command line. Their options are all given by name."""
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        host = await Host.open(Path(folder) / "games.sqlite3", CATALOG)
        slash_commands = list(SealedOrders(host).tree.walk_commands())
        await host.close()
    for command in slash_commands:
        found[f"/{command.qualified_name}"] = [
            f"*{option.display_name}{'' if option.required else '='}"
            for option in getattr(command, "parameters", ())
        ]
    for name, command in typer.main.get_command(app).commands.items():
        found[f"sealed-orders {name}"] = [
            f"*{flag}{'' if option.required else '='}" for option in command.params for flag in option.opts
        ]
    return found


def still_accepts(now, then):
    """Whether every call that fitted the parameters `then` fits those of `now`."""
    names_now, names_then = ([each.strip("*=") for each in written] for written in (now, then))
    by_position = [each.rstrip("=") for each in then if not each.startswith("*")]
    required_now, required_then = (
        {each.lstrip("*") for each in written if not each.endswith("=")} for written in (now, then)
    )
    return (
        [each.rstrip("=") for each in now[: len(by_position)]] == by_position
        and set(names_then) <= set(names_now)
        and required_now <= required_then
    )


def breaks(released, commands_now):
    for name, then in released.items():
        try:
            now = offered(name) if ":" in name else commands_now[name]
        except (ImportError, AttributeError, KeyError):
            yield f"{name} is gone"
            continue
        if then is not None and (now is None or not still_accepts(now, then)):
            yield f"{name} took {then}, and now takes {now}"


if __name__ == "__main__":
    interface = {name: offered(name) for name in python_names()} | asyncio.run(commands())
    entries = [f"{json.dumps(name)}: {json.dumps(interface[name])}" for name in sorted(interface)]
    print("{\n" + ",\n".join(entries) + "\n}")
