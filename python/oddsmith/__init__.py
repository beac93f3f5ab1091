"""Write down a game's rules, and get the best way to play it, and what it is worth.

    >>> import oddsmith
    >>> oddsmith.Game("pay(max(roll(6), roll(6)))").solve().value
    [Fraction(161, 36)]

Keywords are the command line's flags, and an answer's attributes are its JSON keys. The names in
`__all__` are public, and the modules that start with an underscore are not.
"""

from . import _native, jeopardy
from ._answer import Answer
from ._data import Table
from ._errors import Error, InputError, InternalError, LimitError, Location
from ._function import from_function
from ._game import Game, games, load
from ._practice import Practice
from ._pursuit import chase
from ._question import Question, ask
from ._repeated import evolve, match, strategies, tournament
from ._running import Progress
from ._values import Inexact, Record
from ._words import Expr, Strategy

__version__: str = _native.version

__all__ = [
    "Answer",
    "Error",
    "Expr",
    "Game",
    "Inexact",
    "InputError",
    "InternalError",
    "LimitError",
    "Location",
    "Practice",
    "Progress",
    "Question",
    "Record",
    "Strategy",
    "Table",
    "ask",
    "chase",
    "evolve",
    "from_function",
    "games",
    "jeopardy",
    "load",
    "match",
    "strategies",
    "tournament",
]

# Pickles name a class by its module, and only this one is promised to last.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
