"""Making imports and attributes follow the tables in `moves`."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from sealed_orders_compat.moves import MODULES, RENAMED, RENAMED_MEMBERS, RETIRED_MEMBERS

_WITH_OLD_MEMBERS = {name.partition(":")[0] for name in (*RENAMED_MEMBERS, *RETIRED_MEMBERS)}


def _homes(old_module: str) -> dict[str, tuple[ModuleType, str]]:
    """For each name of an old module, the module that has it now and what it is called there."""
    homes: dict[str, tuple[ModuleType, str]] = {}
    for place in MODULES[old_module]:
        module = import_module(place, __package__)
        for name, thing in vars(module).items():
            our_own_import = place.startswith(".") and isinstance(thing, ModuleType)
            if not (name.startswith("__") or our_own_import):
                homes.setdefault(name, (module, name))
    for old, new in RENAMED.items():
        if old.startswith(f"{old_module}:"):
            homes[old.partition(":")[2]] = homes[new]
    return homes


def _missing_attribute(module: ModuleType, name: str) -> Any:
    """The `__getattr__` of a module that still exists, but has lost some names."""
    if name == "__all__":
        return [each for each in {*vars(module), *_homes(module.__name__)} if not each.startswith("_")]
    if not name.startswith("__") and (home := _homes(module.__name__).get(name)):
        return getattr(*home)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


class _GoneModule(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        """A program that changes a limit, or replaces a function, changes the real one too."""
        super().__setattr__(name, value)
        if not name.startswith("__") and (home := _homes(self.__name__).get(name)):
            setattr(*home, value)


class _GoneLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _GoneModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update({name: getattr(*home) for name, home in _homes(module.__name__).items()})


class RenamedMember:
    def __init__(self, new_name: str) -> None:
        self.new_name = new_name

    def __get__(self, instance: Any, owner: type) -> Any:
        return getattr(owner, self.new_name, self) if instance is None else getattr(instance, self.new_name)

    def __set__(self, instance: Any, value: Any) -> None:
        setattr(instance, self.new_name, value)


class _RetiredMember:
    """A method or property that lives on in a class of this package."""

    def __init__(self, keeper: str, name: str) -> None:
        self.keeper, self.name = keeper, name

    def __get__(self, instance: Any, owner: type) -> Any:
        module, _, keeper = self.keeper.partition(":")
        return vars(getattr(import_module(module, __package__), keeper))[self.name].__get__(instance, owner)


class _ExtendingLoader(SourceFileLoader):
    """Loads a module that still exists, and then gives it and its classes their old names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if module.__name__ in MODULES:
            vars(module)["__getattr__"] = partial(_missing_attribute, module)
        for name, thing in list(vars(module).items()):
            for old, new in RENAMED_MEMBERS.get(f"{module.__name__}:{name}", {}).items():
                setattr(thing, old, RenamedMember(new))
            keeper, members = RETIRED_MEMBERS.get(f"{module.__name__}:{name}", ("", ""))
            for member in members.split():
                setattr(thing, member, _RetiredMember(keeper, member))


class Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if name not in MODULES and name not in _WITH_OLD_MEMBERS:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _GoneLoader())
        spec.loader = _ExtendingLoader(name, spec.origin)
        return spec
