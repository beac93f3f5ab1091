"""No question takes the value of a numerical equilibrium for a proved one."""

from program import ask, refusal

# Its equilibrium is found numerically, and is worth about 0.72 to the first player.
RING = """
players(3)
a = together("a", [[0, 1]] * 3)
for p in range(3):
    pay((a[p] != a[(p + 1) % 3]) * (1 + p * a[p] + 2 * a[(p + 2) % 3] * a[p]), to=p)
pay(k)
"""


def test_a_sweep_compares_approximate_values(game):
    answer = ask("sweep", game("k = param(0)" + RING), "--over", "k=0..4", "--level", 3)
    assert answer["guarantee"] == "approximate"
    assert [answer[end]["settings"]["k"] for end in ("least", "greatest")] == [0, 4]
    [crossing] = answer["crossings"]
    assert [crossing[side]["settings"]["k"] for side in ("before", "after")] == [2, 3]
    assert not crossing["proved"]


def test_positions_with_different_approximate_values_are_not_one(game):
    assert "depends on k" in refusal(
        "advise", game("k = chance([0, 100])" + RING.replace("(k)", "(k * k)"))
    )


def test_the_spread_of_a_near_equilibrium_says_so(game):
    for question in ([game("k = 0" + RING)], ["kuhn-poker", "--gap", 0.01]):
        assert "only near" in ask("solve", *question, "--distribution")["warnings"][0]
    assert ask("solve", "kuhn-poker", "--distribution")["warnings"] == []
