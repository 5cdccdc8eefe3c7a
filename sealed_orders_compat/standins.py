"""For a class whose constructor has changed."""

from typing import Any


class StandIn(type):
    """The metaclass of a subclass that keeps the old constructor. Its parent's instances count as its own."""

    def __instancecheck__(cls, instance: Any) -> bool:
        if isinstance(cls.__bases__[0], StandIn):  # a program's own subclass
            return super().__instancecheck__(instance)
        return isinstance(instance, cls.__bases__[0])
