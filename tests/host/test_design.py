"""Rules of the design that import-linter cannot see."""

import ast
import re
from pathlib import Path

import pytest

from sealed_orders_compat.moves import MODULES

ROOT = Path(__file__).parents[2]


def files_in(*folders, suffixes=(".py",)):
    found = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in suffixes]
    assert len(found) > 10
    return found


def places(files, offends):
    return [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in files
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if offends(node)
    ]


def test_the_host_and_the_database_name_no_game():
    words = re.compile(r"foxtrot|fortress|blotto|platoon|\btanks?\b|partisan", re.IGNORECASE)
    files = files_in("db", "bot/host", suffixes=(".py", ".sql"))
    assert [path.name for path in files if words.search(path.read_text(encoding="utf-8"))] == []


def re_exports(node):
    return isinstance(node, ast.ImportFrom) and any(alias.asname == alias.name for alias in node.names)


def multiplies_by_a_truth(node):
    if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.Mult):
        operands = (node.left, node.right) if isinstance(node, ast.BinOp) else (node.value,)
        return any(
            isinstance(each, ast.Compare) or ast.unparse(each).startswith(("not ", "bool(", "any(", "all("))
            for each in operands
        )
    return False


def shifts_bits(node):
    return isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.LShift | ast.RShift)


def imports_a_moved_module(node):
    if not isinstance(node, ast.ImportFrom):
        return False
    modules = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return any(name in MODULES and not (ROOT / f"{name.replace('.', '/')}.py").exists() for name in modules)


@pytest.mark.parametrize(
    ("offends", "example", "folders", "exception"),
    [
        (re_exports, "from db.games import Seat as Seat", ["bot"], ""),
        (multiplies_by_a_truth, "seats * (not private)", ["bot", "db", "engine", "render", "tools"], ""),
        (shifts_bits, "1 << spot", ["engine", "render"], "masks.py"),
        (
            imports_a_moved_module,
            "from bot.host import lobby",
            ["bot", "tests", "tools"],
            "test_old_programs.py",
        ),
    ],
)
def test_the_code_keeps_to_its_style(offends, example, folders, exception):
    assert any(offends(node) for node in ast.walk(ast.parse(example)))
    assert places([path for path in files_in(*folders) if path.name != exception], offends) == []
