"""Tricks with no memory, of the kind that a person finds in a few games. The ace must beat them all.

Each takes a side's view and gives its orders as text. To add one, write a function and list it with `@script`.
"""

from tools.scripts import attrition, breakthrough, centre, fortress, one_flag, posts, ruses  # noqa: F401 - they fill the library
from tools.scripts.common import SCRIPTS
from tools.scripts.released import first_release

__all__ = ["SCRIPTS", "first_release"]
