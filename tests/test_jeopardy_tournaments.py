"""Tournaments of Jeopardy!."""

import pytest

from program import ask, refusal


@pytest.fixture
def play(game):
    """The field is a count of equal players, or a file's text."""

    def ask_about(field, results=None, format=None, count=2000, asker=ask):
        if isinstance(field, int):
            field = "name,attempt_rate,precision\n" + "".join(
                f"P{i},70%,90%\n" for i in range(field)
            )
        flags = ["--results", game(results, "results.csv")] if results else []
        flags += ["--format", game(format, "format.csv")] if format else []
        return asker(
            "jeopardy", "tournament", game(field, "field.csv"), *flags, "--tournaments", count
        )

    return ask_about


def column(answer, stage, key):
    return [player["stages"][stage][key]["approx"] for player in answer["players"]]


def games(stage, *tables):
    return "".join(
        f"{stage},P{player},{score}\n" for table in tables for player, score in table.items()
    )


HEADER = "stage,name,score\n"
# Players 0, 3, 6, 9 and 12 win, from the highest score down; 1, 2, 4 and 7 take the wild cards.
QUARTERFINALS = HEADER + games(
    "QF",
    {0: 30000, 1: 19000, 2: 18000},
    {3: 29000, 4: 17000, 5: 100},
    {6: 28000, 7: 16000, 8: 0},
    {9: 27000, 10: 15999, 11: -400},
    {12: 2000, 13: 1000, 14: 0},
)
SEMIFINALS = QUARTERFINALS + games(
    "Semifinals", {0: "won", 9: "", 4: ""}, {3: 9, 12: 8, 2: 7}, {6: 1, 1: 2, 7: 0}
)


@pytest.mark.parametrize(
    ("players", "name", "byes", "wild_cards"),
    [(15, "classic", 0, 4), (21, "2022", 3, 0), (27, "2024", 0, 0)],
)
def test_the_bundled_formats(play, players, name, byes, wild_cards):
    answer = play(players)
    assert answer["format"] == name
    assert [sum(column(answer, stage, "reaches")) for stage in range(3)] == pytest.approx(
        [players - byes, 9, 3]
    )
    assert sum(column(answer, 0, "wild_card")) == pytest.approx(wild_cards, abs=0.01)
    shares = [1 / 9] * byes + [(9 - byes) / (players - byes) / 9] * (players - byes)
    assert [value["approx"] for value in answer["value"]] == pytest.approx(shares, abs=0.025)
    assert (answer["wild_card_curve"] is not None) == (wild_cards > 0)


def test_the_field_of_2014():
    answer = ask("jeopardy", "tournament", "champions-2014", "--tournaments", 5000)
    chances = {
        p["name"]: v["approx"] for p, v in zip(answer["players"], answer["value"], strict=True)
    }
    assert set(sorted(chances, key=chances.get)[-2:]) == {"Andrew Moore", "Mark Japinga"}
    wins = column(answer, 0, "wins")
    assert [sum(wins[first : first + 3]) for first in range(0, 15, 3)] == pytest.approx(
        [1] * 5, abs=0.002
    )
    curve = [point["chance"]["approx"] for point in answer["wild_card_curve"]]
    assert curve == sorted(curve) and curve[0] < 0.01 and 0.3 < curve[12] < 0.7 and curve[-1] > 0.99


def test_a_longer_series_favours_the_stronger_player(play):
    field = "name,attempt_rate,precision\nA,75%,90%\nB,62%,87%\nC,62%,87%\n"
    one, total, three = (
        play(field, format=f"stage,tables,play\nfinal,1,{series}\n", count=6000)["value"][0][
            "approx"
        ]
        for series in ("one game", "total of 2", "first to 3")
    )
    assert one + 0.03 < total < three

    # The first to three wins, of games that are each won with the chance of one.
    def chance(a, b, c):
        if max(a, b, c) == 3:
            return a == 3
        return one * chance(a + 1, b, c) + (1 - one) / 2 * (
            chance(a, b + 1, c) + chance(a, b, c + 1)
        )

    assert three == pytest.approx(chance(0, 0, 0), abs=0.035)


def test_wild_cards_go_to_the_best_other_scores(play):
    answer = play(15, QUARTERFINALS)
    assert [i for i, c in enumerate(column(answer, 0, "wild_card")) if c] == [1, 2, 4, 7]
    assert [i for i, c in enumerate(column(answer, 1, "reaches")) if c == 1] == [
        0,
        1,
        2,
        3,
        4,
        6,
        7,
        9,
        12,
    ]
    curve = {point["score"]: point["chance"]["approx"] for point in answer["wild_card_curve"]}
    assert (curve[15000], curve[16000]) == (0, 1)


def test_a_posted_score_has_the_chance_that_the_curve_gives(play):
    answer = play(15, HEADER + games("quarterfinal", {0: "won", 1: 12000, 2: 0}))
    assert column(answer, 0, "wild_card")[1] == pytest.approx(
        answer["wild_card_curve"][12]["chance"]["approx"], abs=0.03
    )


def test_a_table_with_no_winner_adds_a_wild_card(play):
    answer = play(15, HEADER + games("QF", {0: 0, 1: 0, 2: 0}))
    assert sum(column(answer, 0, "wild_card")) == pytest.approx(5, abs=0.01)


def giants_and_mutes(giants):
    return "name,attempt_rate,precision\n" + "".join(
        f"P{i},{100 if i in giants else 0}%,100%\n" for i in range(15)
    )


@pytest.mark.parametrize("giants", [(0, 3, 6), (0, 1, 2), (9, 12, 1)])
def test_seeds_of_one_tier_and_past_rivals_are_kept_apart(play, giants):
    """Three who always beat the rest all reach the final only if they never meet."""
    reaches = column(play(giants_and_mutes(giants), QUARTERFINALS, count=300), 2, "reaches")
    assert min(reaches[i] for i in giants) > 0.97


def test_others_may_meet(play):
    reaches = column(play(giants_and_mutes((0, 9, 7)), QUARTERFINALS, count=300), 2, "reaches")
    assert min(reaches[i] for i in (0, 9, 7)) < 0.9


def test_a_two_game_final_counts_a_debt_as_zero(play):
    first = SEMIFINALS + games("final", {0: 20000, 3: -5000, 1: 6000})
    assert 0.6 < play(15, first)["value"][0]["approx"] < 0.99
    assert play(15, first + games("final", {3: 21000, 0: 0, 1: 14000}))["value"][3]["approx"] == 1


def test_what_the_results_settle_is_exact(play):
    assert play(15, SEMIFINALS)["players"][9]["stages"][2]["wins"]["exact"] == "0"
    answer = play(3, HEADER + games("final", *[{0: 1, 1: "won", 2: 0}] * 3))
    assert [value["exact"] for value in answer["value"]] == ["0", "1", "0"]


def test_an_announced_pairing_is_kept(play):
    answer = play(15, QUARTERFINALS + games("SF", {0: "", 9: "", 4: ""}))
    assert sum(column(answer, 1, "wins")[i] for i in (0, 9, 4)) == pytest.approx(1)
    assert answer["games_entered"] == 5


def test_byes_and_tables_from_the_field(play):
    rows = [f"P{i},{'Bye' if i >= 18 else i // 3 + 1}\n" for i in range(21)]
    answer = play("Name,Quarterfinal\n" + "".join(rows))
    assert column(answer, 0, "reaches") == [1] * 18 + [0] * 3
    assert sum(column(answer, 0, "wins")[:3]) == pytest.approx(1)


@pytest.mark.parametrize(
    "results",
    [
        "stage,name,score\n1,P0,30000\n1,P1,9000\n1,P2,0\n",
        "stage,name,score,before final\n1,P0,won,30000\n1,P1,9000,9000\n1,P2,0,1000\n",
        "stage,name,score,right,wrong\n1,P0,3,30,0\n1,P1,2,14,2\n1,P2,1,5,4\n",
        "stage,name,score,right,wrong,attempts\n1,P0,3,30,0,50\n1,P1,2,14,2,30\n1,P2,1,5,4,15\n",
    ],
)
def test_results_move_the_ratings(play, results):
    players = play("name\n" + "".join(f"P{i}\n" for i in range(15)), results, count=100)["players"]
    for key in ("attempt_rate", "precision"):
        best, worst, unseen = (players[i][key] for i in (0, 2, 3))
        assert best["approx"] > unseen["approx"] > worst["approx"]
        assert best["high"] - best["low"] < unseen["high"] - unseen["low"]


@pytest.mark.parametrize(
    ("field", "results", "format", "words"),
    [
        (15, HEADER + games("QF", {0: 900000, 1: 2, 2: 3}), None, "more than one game can pay"),
        (14, None, None, "no bundled format has 14"),
        (15, None, "stage,tables\nfinal,1\n", "has 3 players"),
        (9, None, "stage,tables\na,3\nb,2\n", "6 seats, but 3"),
        (9, None, "stage,tables\na,3\n", "the last stage has one table"),
        (3, None, "stage,tables,play\na,1,best of 7\n", "first to"),
        (3, None, "version,2\nstage,tables\na,1\n", "upgrade"),
        ("name,table\nA,1\nB,1\nC,2\n", None, "stage,tables\na,1\n", "needs three"),
        (15, HEADER + games("QF", {0: 1, 1: 2}), None, "has 2 rows"),
        (15, HEADER + games("QF", {0: 1, 1: 2, 99: 3}), None, "results.csv:4:4"),
        (15, HEADER + games("heat", {0: 1, 1: 2, 2: 3}), None, "one of 'quarterfinal'"),
        (15, HEADER + games("QF", {0: 5, 1: 5, 2: 3}), None, "ends in a tie"),
        (15, HEADER + games("QF", {0: "won", 1: "", 2: 3}), None, "score that matters"),
        (15, HEADER + games("SF", {0: 1, 1: 2, 2: 3}), None, "before every quarterfinal"),
        (15, QUARTERFINALS + games("QF", {0: 1, 1: 2, 2: 3}), None, "already finished"),
        (15, QUARTERFINALS + games("QF", {0: 1, 1: 2, 5: 3}), None, "meets other players"),
        (15, QUARTERFINALS + games("SF", {0: 1, 9: 2, 10: 3}), None, "P10 is not in the semifinal"),
        (21, HEADER + games("QF", {0: 1, 9: 2, 10: 3}), None, "has a bye"),
        (
            15,
            "stage,name,score,before_final\n1,P0,900,400\n1,P1,0,1\n1,P2,0,1\n",
            None,
            "cannot become",
        ),
    ],
)
def test_refusals(play, field, results, format, words):
    assert words in play(field, results, format, asker=refusal)
