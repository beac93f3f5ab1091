"""Writes a live Python function out as a script, with all that it uses."""

import ast
import builtins
import enum
import functools
import inspect
import math
import random
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Hashable
from fractions import Fraction
from types import FunctionType, MethodType, ModuleType
from typing import Any

from ._errors import InputError
from ._game import Game
from ._sources import class_definition, function_definition, methods_of, outer_names
from ._words import expression_of


def _is_users(value: Any) -> bool:
    package = str(getattr(value, "__module__", "builtins")).partition(".")[0]
    return package not in sys.stdlib_module_names and package not in ("numpy", "tqdm")


def _variables_around(function: FunctionType) -> dict[str, tuple[Hashable, Any]]:
    """Gives each name's value, and a key that is the same wherever that variable is meant."""
    space = function.__globals__
    found: dict[str, tuple[Hashable, Any]] = {
        name: ((id(space), name), value) for name, value in space.items()
    }
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        found[name] = (id(cell), cell.cell_contents)
    return found


def _renamed(node: ast.stmt, names: dict[str, str]) -> str:
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            part.id = names.get(part.id, part.id)
        elif isinstance(part, ast.arg):
            part.arg = names.get(part.arg, part.arg)
        elif isinstance(part, ast.Global | ast.Nonlocal):
            part.names = [names.get(name, name) for name in part.names]
    return ast.unparse(node)


class _Script:
    """Each definition and variable is written after those that it needs."""

    def __init__(self) -> None:
        self.imports: dict[str, None] = {}
        self.lines: list[str] = []
        self._names: dict[Hashable, str] = {}
        self._kept: list[Any] = []  # so that no id is used twice

    def _name(self, key: Hashable, wanted: str) -> str:
        while wanted in self._names.values():
            wanted += "_"
        self._names[key] = wanted
        return wanted

    def _import(self, module: str, name: str = "") -> str:
        if (module, name) not in self._names:
            own = self._name((module, name), name or module.replace(".", "_"))
            statement = f"from {module} import {name}" if name else f"import {module}"
            self.imports[statement + ("" if own == (name or module) else f" as {own}")] = None
        return self._names[module, name]

    def _variable(self, key: Hashable, name: str, value: Any) -> str:
        if key in self._names:
            return self._names[key]
        if isinstance(value, ModuleType):
            return self._import(value.__name__)
        if callable(value) and getattr(value, "__name__", "") == name:
            return self.expression(value)
        own = self._name(key, name)
        try:
            self.lines.append(f"{own} = {self.expression(value)}")
        except TypeError as error:
            raise InputError(f"the variable {name} cannot be taken along: {error}") from None
        return own

    def _define(self, node: ast.stmt, around: dict[str, tuple[Hashable, Any]]) -> None:
        names = {
            name: self._variable(around[name][0], name, around[name][1])
            for name in outer_names(node)
            if name in around and not name.startswith("__")
        }
        self.lines.append(_renamed(node, names))

    def _function(self, function: FunctionType, own: str, decorator: str = "") -> None:
        """The function is taken as it now is: with its defaults' values, and no decorators."""
        node = function_definition(function)
        if isinstance(node, ast.Lambda):
            returns = ast.Return(node.body)
            node = ast.FunctionDef(own, node.args, [returns], [], None, lineno=1)
        node.name, node.returns, node.decorator_list = own, None, []
        node.body = [
            ast.Global(each.names) if isinstance(each, ast.Nonlocal) else each for each in node.body
        ]
        for part in ast.walk(node.args):
            if isinstance(part, ast.arg):
                part.annotation = None
        named = function.__kwdefaults__ or {}
        node.args.defaults = [self._fixed(each) for each in function.__defaults__ or ()]
        node.args.kw_defaults = [
            self._fixed(named[each.arg]) if each.arg in named else None
            for each in node.args.kwonlyargs
        ]
        self._define(node, _variables_around(function))
        self.lines[-1] = decorator + self.lines[-1]

    def _fixed(self, value: Any) -> ast.expr:
        """An expression that renaming leaves alone."""
        return ast.Name(f"({self.expression(value)})")

    def _class(self, kind: type, own: str) -> None:
        if kind.__bases__ == (tuple,) and "__annotations__" not in vars(kind):
            fields, defaults = vars(kind)["_fields"], vars(kind)["_field_defaults"].values()
            self.lines.append(
                f"{own} = {self._import('collections', 'namedtuple')}({own!r}, {list(fields)}, "
                f"defaults=[{', '.join(map(self.expression, defaults))}])"
            )
            return
        node = class_definition(kind)
        node.name = own
        space = vars(sys.modules[kind.__module__])
        around: dict[str, tuple[Hashable, Any]] = {
            name: ((id(space), name), value) for name, value in space.items()
        }
        for method in methods_of(kind):
            around |= _variables_around(method)
        self._define(node, around)

    def _instance(self, value: Any, own: str) -> None:
        self.lines.append(f"{own} = object.__new__({self.expression(type(value))})")
        for name, each in vars(value).items():
            self.lines.append(f"object.__setattr__({own}, {name!r}, {self.expression(each)})")

    def _collection(self, value: Any) -> str:
        if isinstance(value, dict):
            pairs = (f"{self.expression(k)}: {self.expression(v)}" for k, v in value.items())
            items = f"{{{', '.join(pairs)}}}"
        else:
            items = f"[{', '.join(map(self.expression, value))}]"
        if type(value) in (list, dict):
            return items
        if isinstance(value, defaultdict):
            items = f"{self.expression(value.default_factory)}, {items}"
        if isinstance(value, deque):
            items += f", {value.maxlen}"
        kind = (
            self._import("numpy", "array")
            if hasattr(value, "dtype")
            else self.expression(type(value))
        )
        return f"{kind}({items})"

    def _borrowed(self, value: Any) -> str:
        """Something from a library."""
        name = getattr(value, "__name__", "")
        if getattr(builtins, name, None) is value:
            return name
        for module in ("random", "numpy.random"):
            generator = getattr(value, "__self__", value)
            if type(generator).__module__.startswith(module) or (
                module == "random" and isinstance(generator, random.Random)
            ):
                return self._import(module, "" if generator is value else name)
        if not name:
            raise TypeError(f"Oddsmith cannot take a {type(value).__name__} here")
        return self._import(str(value.__module__).lstrip("_"), name)

    def expression(self, value: Any) -> str:
        if id(value) in self._names:
            return self._names[id(value)]
        self._kept.append(value)
        match value:
            case enum.Enum():
                return f"{self.expression(type(value))}.{value.name}"
            case float() if math.isinf(value):
                return f"float('{value}')"
            case None | str() | int() | float() | Fraction() | range():
                return expression_of(value)
            case tuple() if hasattr(value, "_fields"):
                return f"{self.expression(type(value))}(*{self._collection(list(value))})"
            case tuple():
                return f"({''.join(f'{self.expression(each)}, ' for each in value)})"
            case ModuleType():
                return self._import(value.__name__)
            case MethodType() if _is_users(value):
                return f"{self.expression(value.__self__)}.{value.__name__}"
            case functools.partial():
                parts = [value.func, *value.args]
                return self.call(self._import("functools", "partial"), parts, value.keywords)
        if getattr(value, "ndim", None) == 0 and hasattr(value, "dtype"):
            return expression_of(value)
        return self._named(value)

    def _named(self, value: Any) -> str:
        """What can change or be defined gets a name, so that all its uses share it."""
        plain = (list, dict, set, frozenset, deque, Counter, OrderedDict, defaultdict)
        is_collection = type(value) in plain or type(value).__name__ == "ndarray"
        is_definition = inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value))
        if not is_collection and not (_is_users(value) and hasattr(value, "__dict__")):
            return self._borrowed(value)
        wanted = (
            value.__name__
            if is_definition
            else f"_{type(value).__name__.lower()}{len(self._names)}"
        )
        own = self._name(id(value), wanted.strip("<>").replace("lambda", "function"))
        if is_collection:
            self.lines.append(f"{own} = {self._collection(value)}")
        elif inspect.isclass(value):
            self._class(value, own)
        elif inspect.isfunction(value):
            self._function(value, own)
        elif hasattr(value, "cache_parameters"):
            size = value.cache_parameters()["maxsize"]
            self._function(
                value.__wrapped__, own, f"@{self._import('functools', 'lru_cache')}({size})\n"
            )
        elif type(value).__module__.startswith(("pandas", "scipy")) or isinstance(value, plain):
            raise TypeError(f"Oddsmith cannot take a {type(value).__name__} here")
        else:
            self._instance(value, own)
        return own

    def call(self, callee: str, args: list[Any], keywords: dict[str, Any]) -> str:
        given = [self.expression(each) for each in args]
        given += [f"{name}={self.expression(each)}" for name, each in keywords.items()]
        return f"{callee}({', '.join(given)})"


def from_function(function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Game:
    """The game of one call of an ordinary simulation. Its result is the payoff.

    The functions, classes and variables that it uses are taken along as they now are. The function
    is not run, and nothing of yours is changed.
    """
    if not callable(function):
        raise TypeError("from_function takes the function itself, and then its arguments")
    script = _Script()
    call = script.call(script.expression(function), list(args), keywords)
    name = getattr(function, "__name__", "function").strip("<>")
    game = Game("\n".join([*script.imports, *script.lines, ""]), f"{name}.py")
    game._call = call
    return game
