"""Answers to questions about games whose answers follow from a formula."""

import json
import math
import textwrap
from fractions import Fraction

import pytest

PREAMBLE = """\
import itertools
import math
from random import choice, randint, random, uniform
from montmort import endless, observe, players

A, B = players("A", "B")

def spin():
    while True:
        pass

def rolls_until_six():
    rolls = 1
    while randint(1, 6) < 6:
        rolls += 1
    return rolls
"""

# The rolls until a six have mean 6 and variance 30.
MISS = Fraction(5, 6)
GEOMETRIC = "def game():\n    return rolls_until_six()\n"

# From 1, a walk that steps up with chance p reaches 0 with chance min(1, (1 - p) / p).
# If p < 1/2 it takes 1 / (1 - 2p) steps on average.
WALK = """
    def game(p=1/3):
        height, steps = 1, 0
        while height > 0:
            height += 1 if random() < p else -1
            steps += 1
        return steps
    """


@pytest.fixture
def run(montmort, model):
    def run_source(source, *words, command="solve", status=0):
        return montmort(command, model(PREAMBLE + textwrap.dedent(source)), *words, status=status)

    return run_source


@pytest.fixture
def ask(run):
    """The lines printed for some quantities. A word that starts with `--` or sets `p` or `n` is passed on as it is."""

    def ask_source(source, *words):
        words = [word if word.startswith(("--", "p=", "n=")) else f"--of={word}" for word in words]
        return run(source, *words).stdout.splitlines()

    return ask_source


def texts(*values):
    return [str(value) for value in values]


def ends(line):
    assert line.startswith("["), line
    return [float(end) if "inf" in end else Fraction(end) for end in line.strip("[]").split(", ")]


def assert_encloses(line, value, width=Fraction(1, 10**10)):
    low, high = ends(line)
    assert low <= value <= high
    assert high - low <= width


class TestTallies:
    def test_moments_and_comparisons_are_exact(self, ask):
        found = ask(GEOMETRIC, "value", "Var(result)", "P(result > 3)", "P(2 * result - 1 == 9)", "4", "never")
        assert found == texts(6, 30, MISS**3, MISS**4 / 6, MISS**3 / 6, 0)

    @pytest.mark.parametrize("values", ["(2, 3)", "{2, 3}", "range(2, 4)", "range(3, 1, -1)"])
    def test_membership_is_exact(self, ask, values):
        assert ask(GEOMETRIC, f"P(result in {values})") == texts(MISS - MISS**3)

    def test_shifted_by_a_continuous_draw(self, ask):
        source = "def game():\n    return rolls_until_six() + random()\n"
        found = ask(source, "P(result > 20.5)", "P(-result > -2.5)")
        assert found == texts((MISS**19 + MISS**20) / 2, 1 - (MISS + MISS**2) / 2)

    def test_a_rising_and_a_falling_one(self, ask):
        source = """
            def game():
                up = down = 0
                while randint(0, 1):
                    up += 2
                    down -= 1
                return up, down
            """
        assert_encloses(ask(source, "P(sum(result) == 3)", "--digits=12")[0], Fraction(1, 16))

    def test_given(self, ask):
        found = ask(
            GEOMETRIC, "E(result, given=result > 4)", "Var(result, given=result > 4)", "P(result > 6, given=result > 4)"
        )
        assert found == texts(10, 30, MISS**2)

    def test_order_statistics_and_count(self, ask):
        # (5/6)**3 > 1/2 > (5/6)**4, and (5/6)**12 > 1/10 > (5/6)**13.
        found = ask(GEOMETRIC, "median", "quantile(0.9)", "mode", "count(result == 3)", "count(True)")
        assert found == texts(4, 13, "(1,)", 25, "inf")

    def test_other_questions_are_enclosed(self, ask):
        paired, inverse = ask(GEOMETRIC, "P((result - 1) // 2 % 2 == 0)", "E(1 / result)")
        assert_encloses(paired, Fraction(36, 61))
        assert_encloses(inverse, math.log(6) / 5)

    def test_under_observe(self, ask):
        source = """
            def game():
                rolls = 0
                while True:
                    die = randint(1, 6)
                    rolls += 1
                    observe(die % 2 == 0)
                    if die == 6:
                        return rolls
            """
        # Geometric, with a chance of 1/3 of going on.
        assert ask(source, "value", "Var(result)", "P(result > 3)") == ["3/2", "3/4", "1/27"]

    def test_steps_of_both_signs(self, ask):
        source = """
            def game():
                gain = 0
                while randint(0, 2):
                    gain += choice([-1, 2])
                return gain
            """
        # The steps number 2 on average, with variance 6. Each has mean 1/2 and variance 9/4.
        assert ask(source, "value", "Var(result)") == texts(1, 2 * Fraction(9, 4) + Fraction(6, 4))

    def test_a_falling_tally(self, ask):
        source = "def game():\n    return 107 - 7 * rolls_until_six()\n"
        assert ask(source, "value", "Var(result)", "P(result > 3)") == texts(65, 49 * 30, 1 - MISS**14)

    def test_several_fields(self, ask):
        source = """
            def game():
                tosses = {"heads": 0, "tails": 0}
                while randint(1, 6) < 6:
                    tosses[choice(["heads", "tails"])] += 1
                return tosses
            """
        found = ask(source, "E(heads)", "Var(heads - tails)", "P(heads + tails > 3)", "E(heads, given=tails == 0)")
        assert found == texts("5/2", 5, MISS**4, "5/7")

    @pytest.mark.parametrize(
        ("score", "factor"),
        [("rolls * n", 4), ("n * rolls", 4), ("rolls / n", Fraction(1, 4)), ("rolls * (n - 1) / n", Fraction(3, 4))],
    )
    def test_a_parameter_scales_a_tally(self, ask, score, factor):
        source = f"def game(n=4):\n    rolls = rolls_until_six()\n    return {score}\n"
        assert ask(source, "value", "Var(result)") == texts(6 * factor, 30 * factor**2)

    def test_a_drawn_divisor(self, ask):
        source = "def game():\n    shares = randint(1, 2)\n    return rolls_until_six() / shares\n"
        assert ask(source, "value") == texts(Fraction(6 + 3, 2))

    @pytest.mark.parametrize("loop", ["n in itertools.count(1)", "n, _ in enumerate(itertools.repeat(0), 1)"])
    def test_a_loop_that_counts(self, ask, loop):
        source = f"def game():\n    for {loop}:\n        if randint(1, 6) == 6:\n            return n\n"
        assert ask(source, "value", "Var(result)", "P(result > 3)") == texts(6, 30, MISS**3)

    def test_a_pot_that_is_lost_is_state(self, ask):
        source = """
            def game():
                pot = spare = 0
                for _ in range(10):
                    pot += 1
                    spare += 1
                    if randint(0, 1):
                        pot = 0
                return pot + spare
            """
        assert ask(source, "value") == texts(11 - Fraction(1, 2**10))

    def test_the_overview_lists_exact_outcomes_and_a_tail(self, run):
        *rows, tail = json.loads(run(GEOMETRIC, "--json").stdout)["outcomes"]
        assert [(row["outcome"], row["probability"]) for row in rows] == [
            (str(k + 1), str(MISS**k / 6)) for k in range(len(rows))
        ]
        assert (tail["outcome"], tail["probability"]) == (f"> {len(rows)}", str(MISS ** len(rows)))


class TestStates:
    @pytest.mark.parametrize(
        ("body", "most_a_round"),
        [
            pytest.param("log.append(randint(1, 6))", 1, id="a list that is never read"),
            pytest.param("print(f'{total} {randint(1, 6)}')", 1, id="what is only printed"),
            pytest.param("total += randint(1, 6)", 1, id="a tally"),
            pytest.param("total = total - n * randint(1, 6)", 1, id="a scaled tally"),
            pytest.param("total += randint(1, 6) + randint(1, 6) == 7", 7, id="a count of successes"),
        ],
    )
    def test_a_round_costs_a_few(self, ask, body, most_a_round):
        source = (
            f"def game(n=200):\n    total, log = 0, []\n    for _ in range(n):\n        {body}\n    return total / n\n"
        )
        assert int(ask(source, "states")[0]) <= 200 * most_a_round + 20

    def test_a_shrinking_range(self, ask):
        source = """
            def game(n):
                moves = 0
                while n > 0:
                    n -= randint(1, n)
                    moves += 1
                return moves
            """
        assert ask(source, "n=100", "value") == texts(sum(Fraction(1, k) for k in range(1, 101)))
        # With an edge for each value drawn, there would be five thousand million.
        assert int(ask(source, "n=100000", "states", "--max-memory=500MB")[0]) < 400_000


class TestEndlessPlays:
    HALF = "def game():\n    if randint(0, 1):\n        spin()\n    return {}\n"

    def test_a_number_is_undefined(self, ask):
        found = ask(
            self.HALF.format("rolls_until_six()"),
            "never",
            "value",
            "Var(result)",
            "P(result > 2)",
            "E(result, given=True)",
        )
        assert found == texts("1/2", "undefined", "undefined", MISS**2 / 2, 6)

    def test_a_verdict_scores_nothing(self, ask):
        assert ask(self.HALF.format("choice([A, A, B])"), "value", "A", "Var(result)") == texts(
            "1/6", "1/3", Fraction(1, 2) - Fraction(1, 36)
        )

    def test_no_result_at_all(self, ask):
        assert ask("def game():\n    while True:\n        randint(0, 1)\n", "never", "value", "count(True)") == [
            "1",
            "0",
            "0",
        ]

    def test_observe_keeps_them(self, ask):
        assert ask(self.HALF.format("observe(randint(0, 1)) is None"), "never", "value") == ["2/3", "1/3"]

    def test_a_declared_score(self, ask):
        source = "@endless(10)\n" + self.HALF.format("rolls_until_six()")
        found = ask(source, "value", "Var(result)", "E(2 * result)", "P(result > 2)", "median")
        assert found == texts(8, (100 + 30 + 36) // 2 - 64, 16, MISS**2 / 2, 10)

    @pytest.mark.parametrize(("score", "value"), [("math.inf", "inf"), ("-math.inf", "-inf"), ("B", "1")])
    def test_other_declared_scores(self, ask, score, value):
        assert ask(f"@endless({score})\n" + self.HALF.format(3), "value") == [value]

    @pytest.mark.parametrize(
        ("result", "first", "second"),
        [("2, 3", "result[0]", "result[1]"), ("{'a': 2, 'n': 3}", "a", "n"), ("dict([('a', 2), ('n', 3)])", "a", "n")],
    )
    def test_a_declared_score_is_the_first_field_alone(self, ask, result, first, second):
        source = "n = 100\n@endless(10)\n" + self.HALF.format(result)
        assert ask(source, "value", f"E({first})", f"E({second})") == ["6", "6", "undefined"]


class TestInfiniteGraphs:
    def test_a_probability_is_enclosed(self, ask):
        short, never = ask(WALK, "P(result <= 3)", "never", "--digits=30")
        assert_encloses(short, Fraction(2, 3) + Fraction(4, 27), Fraction(1, 10**29))
        assert_encloses(never, 0, Fraction(1, 10**29))

    def test_a_mean_is_one_sided(self, run):
        done = run(WALK, "--of=value", "--max-states=2000")
        low, high = ends(done.stdout.strip())
        assert 3 - Fraction(1, 10**10) < low <= 3
        assert high == math.inf
        assert "`height`" in done.stderr
        assert "not proved that every play ends" in done.stderr

    @pytest.mark.parametrize("limit", ["--max-states=300", "--timeout=2", "--max-memory=80MB"])
    def test_a_limit_widens_the_enclosure(self, run, limit):
        done = run(WALK, "p=2/3", "--of=P(True)", limit)
        assert_encloses(done.stdout.strip(), Fraction(1, 2), Fraction(51, 100))
        assert "warning" in done.stderr
        assert "`height`" in done.stderr

    @pytest.mark.resources
    @pytest.mark.parametrize("megabytes", [50, 60, 75])
    def test_the_enclosure_outlasts_any_memory_limit(self, run, megabytes):
        done = run(WALK, "p=2/3", "--of=P(True)", f"--max-memory={megabytes}MB")
        assert_encloses(done.stdout.strip(), Fraction(1, 2), Fraction(51, 100))

    @pytest.mark.resources
    def test_a_limit_on_the_solver_leaves_an_earlier_enclosure(self, ask):
        source = """
            def game():
                place = [1, 0, 0]
                while any(place):
                    place[randint(0, 2)] += choice([-1, 1])
                return True
            """
        # Polya's chance that a walk in space returns, from Watson's integral.
        visits = 6**0.5 / (32 * math.pi**3) * math.prod(math.gamma(k / 24) for k in (1, 5, 7, 11))
        assert_encloses(ask(source, "value", "--max-memory=60MB")[0], 1 - 1 / visits, 0.75)

    @pytest.mark.parametrize("states", [8, 20, 50])
    def test_few_states_under_observe_and_given(self, ask, states):
        source = "def game():\n    rolls = rolls_until_six()\n    observe(rolls % 3 != 0)\n    return rolls % 2\n"
        # Modulo 6, the rolls are 1, 2, 4 or 5.
        odd = (1 + MISS**4) / (1 + MISS + MISS**3 + MISS**4)
        questions = {"value": odd, "Var(result)": odd * (1 - odd), "P(result)": odd, "E(result, given=result < 5)": odd}
        limits = [f"--max-states={states}", "--without=residues", "--without=summaries"]
        for line, value in zip(ask(source, *questions, *limits), questions.values(), strict=True):
            assert_encloses(line, value, 10)

    @pytest.mark.parametrize("words", [["--of=P(True)", "--exact"], ["--of=count(True)"], ["--of=states"]])
    def test_exactness_stops_at_a_limit(self, run, words):
        assert "`height`" in run(WALK, *words, "--max-states=500", status=3).stderr

    def test_the_clock_names_what_grew(self, run):
        source = "def game():\n    days = [randint(1, 365) for _ in range(23)]\n    return len(set(days))\n"
        assert "grew most" in run(source, "--of=P(result < 23)", "--without=pools", "--timeout=1", status=3).stderr

    def test_a_limit_in_one_play_widens_the_enclosure(self, run):
        done = run("def game():\n    return randint(1, 4) < 4 or 2 ** (2**40 + randint(0, 1)) > 0\n", "--of=value")
        assert_encloses(done.stdout.strip(), 1, Fraction(26, 100))
        assert "model.py:" in done.stderr

    def test_a_string_beyond_the_frontier_is_owned_up_to(self, run):
        source = "def game():\n    return 'long' if rolls_until_six() > 10**9 else 1\n"
        assert "may return a string" in run(source, "--of=value", "--digits=3").stderr

    # In each, `rolls` is geometric. The score is 1 until the 40th roll, which 20 states do not reach.
    @pytest.mark.parametrize(
        ("lines", "low", "high"),
        [
            ("return 1 if rolls < 40 else -9", -9, 1),
            ("return (x := 1 if rolls < 40 else 9) and x", 0, 9),
            ("return 1 if rolls < 40 else randint(2, 3) ** 2", 0, 9),
            ("def f(x, y=-9): return x if rolls < 40 else y\nreturn f(1)", -9, 1),
            ("def f(x): return x\nreturn f(1) if rolls < 40 else f(x=9)", 0, 9),
            ("def f(x): return x\ng = f\nx = f(1) if rolls < 40 else g(-9)\nreturn min(f(x), 1)", -math.inf, 1),
            ("xs = [1]\nif rolls >= 40: xs.append(-9)\nreturn xs[-1]", -9, 1),
            ("xs = [1] * 2\nif rolls >= 40: xs[0] = 9\nreturn max(xs)", 0, 9),
            ("xs = []\nxs += [1]\nif rolls >= 40: xs.extend([9])\nreturn sum(xs)", 0, math.inf),
            ("xs = [1]\nif rolls >= 40: xs[0] -= 10\nreturn xs[0]", -math.inf, 1),
            ("xs = [1]\nys = xs\nif rolls >= 40: ys[0] = -9\nreturn min(xs[0], 1)", -math.inf, 1),
            ("xs = ys = [1]\nif rolls >= 40: ys[0] = -9\nreturn min(xs[0], 1)", -math.inf, 1),
            ("xs = [1]\nif rolls >= 40: xs[0], _ = -9, 0\nreturn min(xs[0], 1)", -math.inf, 1),
            ("xs = [1]\nif rolls >= 40: xs[:] = [-9]\nreturn min(xs[0], 1)", -math.inf, 1),
            ("xs = [1]\nadd = xs.append\nif rolls >= 40: add(-9)\nreturn min(xs[-1], 1)", -math.inf, 1),
            ("def f():\n    yield 1\n    if rolls >= 40: yield from [-9]\nreturn min(f())", -9, 1),
            ("return max(x for x in [1, 1 if rolls < 40 else 9])", 0, 9),
        ],
    )
    def test_unexplored_plays_score_what_the_code_allows(self, ask, lines, low, high):
        source = "def game():\n    rolls = rolls_until_six()\n" + textwrap.indent(lines, "    ")
        found_low, found_high = ends(ask(source, "value", "--max-states=20")[0])
        # At least the plays of 40 rolls are unexplored, and at most those of 10.
        for found, bound in ((found_low, low), (found_high, high)):
            least, most = (abs(bound - 1) * MISS**rolls for rolls in (39, 9))
            assert least <= abs(found - 1) <= most + 1e-11
        assert found_low <= 1 <= found_high


class TestSimulation:
    @pytest.mark.parametrize(
        ("quantity", "value"),
        [
            ("value", 8),
            ("Var(result)", 19),
            ("never", 1 / 2),
            ("P(result > 2)", 25 / 72),
            ("E(result, given=result < 3)", 16 / 11),
        ],
    )
    def test_intervals_hold_the_value(self, run, quantity, value):
        source = "@endless(10)\n" + TestEndlessPlays.HALF.format("rolls_until_six()")
        done = run(source, f"--of={quantity}", "--plays=4000", "--seed=1", command="simulate")
        estimate, half_width = map(float, done.stdout.split(" +- "))
        assert abs(estimate - value) <= half_width < value / 2


def test_a_simulation_whose_plays_do_not_end(run):
    source = "def game():\n    while True:\n        randint(0, 1)\n"
    assert "--of never" in run(source, "--timeout=0.2", command="simulate", status=3).stderr


def test_a_play_to_an_error_says_where_a_wide_range_was_used(run):
    source = "def game():\n    die = randint(1, 100)\n    return 10 // (die - 50)\n"
    assert "10 // (die - 50) used a random value, which was 0" in run(source, status=1).stderr


def test_a_continuous_result_is_the_models_fault(run):
    error = run("def game():\n    return uniform(0, 10)\n", status=1).stderr
    assert "def game():" in error
    assert "simulate" in error


def test_an_endless_play_on_an_infinite_graph_says_how_it_is_scored(run):
    source = """
        def game():
            if randint(0, 1):
                spin()
            return rolls_until_six() % 2 == 1
    """
    done = run(source, "--of", "value", "--without", "residues")
    assert_encloses(done.stdout.strip(), Fraction(1, 2) / (1 + MISS))
    assert "taken to score 0" in done.stderr


def test_many_weights_with_zeros_among_them(ask):
    source = (
        "from random import choices\ndef game():\n    return choices(range(20000), [k % 2 for k in range(20000)])[0]"
    )
    assert ask(source, "value", "count(True)", "--timeout=5") == texts(10000, 10000)


def test_a_limit_names_a_variable_rather_than_a_loop(run):
    source = """
        def game():
            mine = yours = 0
            for _ in range(30):
                mine += randint(0, 1)
                yours += randint(0, 1)
            return mine == yours
    """
    complaint = run(source, "--of", "value", "--without", "pools", "--max-states", "3000", status=3).stderr
    assert "`mine`" in complaint or "`yours`" in complaint


def test_an_interval_of_no_width_is_not_passed_off_as_certain(montmort, model):
    path = model("from random import random\ndef game(p=1e-9): return 5 if random() < p else 0")
    assert "says nothing of rarer ones" in montmort("simulate", path, "--of", "value").stderr
    assert montmort("simulate", path, "p=0.5", "--of", "value").stderr == ""
