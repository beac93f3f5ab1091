"""An answer's JSON as Python values."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

# Their keys are a game's own names, which could be anything.
_OWN_NAMES = {"settings", "position", "when"}


class Inexact(float):
    """A number that is not known exactly.

    The answer's `guarantee` says whether `low` and `high` are proved, or a 95% interval. They are
    infinite where nothing is claimed. `text` has the digits of a number too small for a float.
    """

    low: float = -math.inf
    high: float = math.inf
    text: str | None = None

    def __repr__(self) -> str:
        return f"Inexact({self}, low={self.low!r}, high={self.high!r})"

    def __str__(self) -> str:
        return self.text or float.__repr__(self)


class Record(dict[str, Any]):
    """A dict whose keys are also attributes."""

    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        raise AttributeError(f"there is no '{name}' here, only {', '.join(self)}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Table(list[Any]):
    """A list that can become a pandas frame."""

    def to_pandas(self, exact: bool = False) -> pandas.DataFrame:
        """Numbers become floats, or stay fractions if `exact`. Bounds get columns of their own."""
        import pandas

        return pandas.DataFrame([_row_of(item, exact) for item in self])


def fraction_from(text: str) -> Fraction | float:
    if text.endswith("inf"):
        return float(text)
    # int() refuses more than a few thousand digits.
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))


def _number_from(number: dict[str, Any]) -> Fraction | float:
    if "exact" in number:
        return fraction_from(number["exact"])
    made = Inexact(math.nan if number["approx"] is None else number["approx"])
    vars(made).update({key: each for key, each in number.items() if each is not None})
    return made


def data_from(json: Any, has_own_names: bool = False) -> Any:
    if isinstance(json, list):
        return Table(map(data_from, json))
    if not isinstance(json, dict):
        return json
    if "approx" in json and not has_own_names:
        return _number_from(json)
    return Record({key: data_from(each, key in _OWN_NAMES) for key, each in json.items()})


def _float_from(number: Fraction) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _row_of(item: Any, exact: bool) -> dict[Any, Any]:
    def cell(value: Any) -> Any:
        if isinstance(value, Fraction) and not exact:
            return _float_from(value)
        return float(value) if isinstance(value, Inexact) else value

    def add(name: str, value: Any) -> None:
        if isinstance(value, Record):
            for key, each in value.items():
                add(key if name in _OWN_NAMES and key not in item else f"{name}_{key}", each)
        elif isinstance(value, Table) and name == "value":
            for player, each in enumerate(value):
                add(name if len(value) == 1 else f"{name}_{player}", each)
        else:
            row[name] = cell(value)
            if isinstance(value, Inexact):
                row.update({f"{name}_low": value.low, f"{name}_high": value.high})

    if isinstance(item, Table):
        return dict(enumerate(map(cell, item)))
    row: dict[str, Any] = {}
    for name, value in item.items() if isinstance(item, Record) else [("value", item)]:
        add(name, value)
    return row
