"""Hosting a game that was written before `Rules` had `describe` and `view_events`."""

from inspect import getattr_static
from typing import Any

from bot.host.core import catalog
from engine.protocol import Settings
from sealed_orders_compat.hook import RenamedMember
from sealed_orders_compat.standins import StandIn


class _OldRules:
    def __init__(self, rules: Any) -> None:
        self._rules = rules

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name == "_rules":  # pickle asks before there are any rules
            raise AttributeError(name)
        return getattr(self._rules, name)

    def describe(self, settings: Settings) -> Any:
        return self._rules.billing(settings)

    def view_events(self, state: Any, events: Any, side: str | None) -> Any:
        return events  # they had to be public


class Hosted(catalog.Hosted, metaclass=StandIn):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        own_billing = getattr_static(self.rules, "billing", None)
        if own_billing and not isinstance(own_billing, RenamedMember):
            object.__setattr__(self, "rules", _OldRules(self.rules))

    __init__.__wrapped__ = catalog.Hosted.__init__  # type: ignore[attr-defined]  # for its signature
