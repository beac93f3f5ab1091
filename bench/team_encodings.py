"""The team puzzles as one would first write them for CP-SAT.

There is a variable for each move at each information set, and no symmetry is broken.
"""

from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import product
from typing import Any

from ortools.sat.python import cp_model

Deal = tuple[int, ...]


class Encoding:
    def __init__(self, options: int) -> None:
        self.model = cp_model.CpModel()
        self.options = options
        self.sets: dict[Hashable, list[Any]] = {}
        self.unit = Fraction(1)

    def plays(self, player: int, view: Hashable, option: int) -> Any:
        if (player, view) not in self.sets:
            self.sets[player, view] = [self.model.new_bool_var("") for _ in range(self.options)]
            self.model.add_exactly_one(self.sets[player, view])
        return self.sets[player, view][option]

    def win(
        self, deals: list[Deal], clauses: Callable[[Deal], list[list[Any]]], always: bool = False
    ) -> "Encoding":
        """A deal is won if all its clauses hold."""
        wins = [self.model.new_bool_var("") for _ in range(1 if always else len(deals))]
        for number, deal in enumerate(deals):
            for clause in clauses(deal):
                self.model.add_bool_or([~wins[number % len(wins)], *clause])
        self.model.maximize(sum(wins))
        self.unit = Fraction(1, len(wins))
        return self

    def solve(self, seconds: float) -> tuple[Fraction | None, bool]:
        """The best value found, and whether it is proved."""
        solver = cp_model.CpSolver()
        solver.parameters.max_time_in_seconds = seconds
        # Fewer workers would leave out most of its methods.
        solver.parameters.num_workers = 8
        status = solver.solve(self.model)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return None, False
        return round(solver.objective_value) * self.unit, status == cp_model.OPTIMAL


def deals_of(n: int, colours: int) -> list[Deal]:
    return list(product(range(colours), repeat=n))


def ebert(n: int) -> Encoding:
    made = Encoding(3)

    def clauses(deal: Deal) -> list[list[Any]]:
        views = [deal[:p] + deal[p + 1 :] for p in range(n)]
        nobody_errs = [[~made.plays(p, views[p], 1 - deal[p])] for p in range(n)]
        return [*nobody_errs, [made.plays(p, views[p], deal[p]) for p in range(n)]]

    return made.win(deals_of(n, 2), clauses)


def one_is_right(n: int, colours: int, view: Callable[[Deal, int], Deal]) -> Encoding:
    made = Encoding(colours)
    return made.win(
        deals_of(n, colours),
        lambda deal: [[made.plays(p, view(deal, p), deal[p]) for p in range(n)]],
        always=True,
    )


def all_colours(n: int) -> Encoding:
    return one_is_right(n, n, lambda deal, p: deal[:p] + deal[p + 1 :])


def ring(n: int) -> Encoding:
    return one_is_right(n, 3, lambda deal, p: (deal[p - 1], deal[(p + 1) % n]))


def levine(height: int) -> Encoding:
    made = Encoding(height)
    return made.win(
        deals_of(2, 2**height),
        lambda deal: [
            [made.plays(p, deal[1 - p], i) for i in range(height) if deal[p] >> i & 1]
            for p in (0, 1)
        ],
    )


def chsh(copies: int) -> Encoding:
    made = Encoding(2**copies)
    return made.win(
        deals_of(2, 2**copies),
        lambda deal: [
            [~made.plays(0, deal[0], a), made.plays(1, deal[1], a ^ (deal[0] & deal[1]))]
            for a in range(2**copies)
        ],
    )


def in_line(n: int, per_guess: bool) -> Encoding:
    """There is a variable for each deal and each set of players who guess right on it."""
    made = Encoding(4)
    prizes = []
    for deal in deals_of(n, 3):
        ends = []
        for said in product(*[(3, hat) for hat in deal]):
            right = n - said.count(3)
            ends.append(made.model.new_bool_var(""))
            moves = [made.plays(p, (deal[p + 1 :], said[:p]), said[p]) for p in range(n)]
            made.model.add_bool_and(moves).only_enforce_if(ends[-1])
            prizes.append((right if per_guess else min(right, 1)) * ends[-1])
        made.model.add_at_most_one(ends)
    made.model.maximize(sum(prizes))
    made.unit = Fraction(1, 3**n)
    return made


def bugged(n: int) -> Encoding:
    """There is a clause for each play that has too few right."""
    made = Encoding(3)
    at_least = [made.model.new_bool_var("") for _ in range(n)]
    for deal, said in product(deals_of(n, 3), repeat=2):
        right = sum(hat == word for hat, word in zip(deal, said, strict=True))
        if right < n:
            moves = [~made.plays(p, (deal[p + 1 :], said[:p]), said[p]) for p in range(n)]
            made.model.add_bool_or([~at_least[right], *moves])
    for fewer, more in zip(at_least, at_least[1:], strict=False):
        made.model.add_implication(more, fewer)
    made.model.maximize(sum(at_least))
    return made
