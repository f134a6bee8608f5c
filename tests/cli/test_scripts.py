"""Simulations as people write them, in tests/cli/scripts."""

import ast
import collections
import contextlib
import functools
import io
import itertools
import json
import random
import statistics
import sys
import types
from fractions import Fraction as F
from math import comb, factorial, perm, prod
from pathlib import Path
from unittest import mock

import pytest

SCRIPTS = Path(__file__).parent / "scripts"
DIE = range(1, 7)


def mean_over(function, *ranges):
    plays = [function(*draws) for draws in itertools.product(*ranges)]
    return F(sum(plays)) / len(plays)


def no_repeat(people, days):
    return F(perm(days, people), days**people)


def craps():
    ways = collections.Counter(a + b for a in DIE for b in DIE)
    points = (4, 5, 6, 8, 9, 10)
    wins = F(8, 36) + sum(F(ways[p], 36) * F(ways[p], ways[p] + 6) for p in points)
    return wins, 1 + sum(F(ways[p], ways[p] + 6) for p in points)


def ruin(p, start, goal):
    q = 1 - p
    reaches = (1 - (q / p) ** start) / (1 - (q / p) ** goal)
    return 1 - reaches, (start - goal * reaches) / (q - p)


def longest_run(*flips):
    return max((len(list(run)) for head, run in itertools.groupby(flips) if head), default=0)


def attacker_loses_nothing(*dice):
    return all(a > d for a, d in zip(sorted(dice[:3], reverse=True), sorted(dice[3:], reverse=True)))


def ladder_turns():
    # From 7 a token slides to 3, so each square's mean is linear in that of square 3.
    @functools.cache
    def turns(square):
        if square >= 9:
            return F(0), F(0)
        after = [(F(0), F(1)) if to == 7 else turns(6 if to == 2 else to) for to in range(square + 1, square + 4)]
        return 1 + sum(a for a, _ in after) / 3, sum(b for _, b in after) / 3

    return turns(0)[0] + turns(0)[1] * turns(3)[0] / (1 - turns(3)[1])


def holds_serve(p):
    q = 1 - p
    return p**4 * (1 + 4 * q + 10 * q * q) + 20 * (p * q) ** 3 * p * p / (p * p + q * q)


ALBUM_OVER_12 = 1 - sum((-1) ** k * comb(5, k) * F(5 - k, 5) ** 12 for k in range(6))
ALBUM_VARIANCE = sum((1 - F(k, 5)) / F(k, 5) ** 2 for k in range(1, 6))
BUST, BETS = ruin(F(18, 37), 3, 6)

# What each prints, worked out in other ways. A float stands for an irrational number.
PRINTED = {
    "monty_homework.py": [F(3333, 100), F(200, 3)],
    "two_dice_table.py": [F(1, 6)],
    "craps_class.py": list(craps()),
    "flush_odds.py": [F(4 * comb(13, 4), comb(52, 4)), 1 - F(comb(48, 2), comb(52, 2))],
    "birthday_curve.py": [1 - no_repeat(5, 12)],
    "running_average.py": [F(3, 10)],
    "stickers.py": [
        sum(F(5, k) for k in range(1, 6)),
        100 * ALBUM_OVER_12,
        196 * float(ALBUM_OVER_12 * (1 - ALBUM_OVER_12) / 4000) ** 0.5,
        float(ALBUM_VARIANCE) ** 0.5,
    ],
    "rps_counter.py": [F(1, 4) * F(2, 3) + F(1, 4) * F(1, 3), F(1, 2) * F(1, 3) + F(1, 4) * F(2, 3)],
    "ruin_globals.py": [2500 * BUST, BETS],
    "np_vectorised.py": [F(1, 6), F(15, 36), F(9), mean_over(max, DIE, DIE)],
    "np_table_of_rolls.py": [1 - F(5, 6) ** 4, mean_over(lambda *d: sum(d) - min(d), *[DIE] * 4), F(1, 6)],
    "np_preallocated.py": [
        mean_over(longest_run, *[(0, 1)] * 6),
        mean_over(lambda *f: longest_run(*f) >= 3, *[(0, 1)] * 6),
    ],
    "hat_check.py": [sum(F((-1) ** k, factorial(k)) for k in range(6)), F(1)],
    "dataclass_duel.py": [F(2000), F(1, 2)],
    "reset_at_the_end.py": [ladder_turns(), F(1, 3)],
    "marbles_put_back.py": [F(comb(4, 2) + comb(3, 2), comb(7, 2))],
    "asks_nicely.py dice=4": [1 - F(5, 6) ** 4],
    "deuce.py": [float(holds_serve(F(3, 5)))],
    "returns_a_dict.py": [mean_over(attacker_loses_nothing, *[DIE] * 5)],
    "boy_or_girl.py": [F(1, 3)],
    "many_at_once.py": [F(1, 10), F(8, 10)],
    "best_so_far.py": [F(5, 4), sum(1 - F(4 + k, 8) ** 1000 for k in range(4))],
    "arena.py": [F(11400, 16807)],
    "conkers.ipynb": [F(69, 125)],
    "fill_the_bucket.py": [F(761, 256), F(3, 16), F(761, 256), F(1875, 16)],
    "frog_pond.py": [F(655, 88), F(687, 352), F(1901, 176)],
    "np_market_stall.py": [F(99, 20), F(19, 160)],
    "py2_padlock.py": [F(3 + 27)],
    "scratch_cards.py cards=5 odds=0.2": [1 - F(4, 5) ** 5 - F(4, 5) ** 4],
    "shared_cake.py": [1 - no_repeat(23, 365)],
    "siege_d10.py": [n * mean_over(lambda a, b, c: max(a, b) > c + 2, *[range(1, 11)] * 3) for n in (20000, 100)],
    "snail_spinner.py": [F(104, 15), F(16, 45)],
    "tombola.py": [1 - no_repeat(12, 150)],
    "tug_of_war.py": [sum(abs(24 - 3 * k) * F(comb(24, k) * 2 ** (24 - k), 3**24) for k in range(25)), F(48)],
    "wet_holiday.py": [F(386597638801707353, 1350851717672992089)],
}


def middle(figure):
    return F(figure) if isinstance(figure, str) else (F(figure["low"]) + F(figure["high"])) / 2


@pytest.mark.parametrize("command", PRINTED)
def test_a_script_converges_to_what_is_printed(montmort, command):
    name, *settings = command.split()
    answer = json.loads(montmort("solve", SCRIPTS / name, *settings, "--of", "printed", "--json").stdout)
    figures = answer["quantities"]["printed"]
    assert len(figures) == len(PRINTED[command])
    for figure, expected in zip(figures, PRINTED[command], strict=True):
        if isinstance(figure, str):
            assert F(figure) == (expected if isinstance(expected, F) else pytest.approx(expected, rel=1e-14))
        else:
            slack = 0 if isinstance(expected, F) else 1e-14
            assert F(figure["low"]) - slack <= expected <= F(figure["high"]) + slack
            assert F(figure["high"]) - F(figure["low"]) < 1e-10 * expected


def source_of(path):
    if path.suffix == ".py":
        return path.read_text(encoding="utf-8-sig")
    cells = [cell["source"] for cell in json.loads(path.read_text())["cells"] if cell["cell_type"] == "code"]
    return "\n".join(line.rstrip("\n") for cell in cells for line in cell if line[0] not in "%!")


def run_in_python(path, expressions, typed):
    """Runs a script until it has drawn enough, and gives what each run printed for each expression."""
    source = source_of(path)

    class Recorder(ast.NodeTransformer):
        printing = False

        def visit(self, node):
            is_print = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"
            is_message = isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "message"
            outer, self.printing = self.printing, self.printing or is_print or is_message
            text = ast.unparse(node) if isinstance(node, ast.expr) else None
            if self.printing and text in expressions:
                node = ast.Call(ast.Name("record", ast.Load()), [ast.Constant(text), node], [])
            else:
                node = self.generic_visit(node)
            self.printing = outer
            return node

    code = compile(ast.fix_missing_locations(Recorder().visit(ast.parse(source))), path, "exec")
    numpy = pytest.importorskip("numpy") if "numpy" in source else mock.MagicMock()
    bars = types.SimpleNamespace(tqdm=lambda items, **options: items, trange=range)
    plots = {name: mock.MagicMock() for name in ("matplotlib", "matplotlib.pyplot", "seaborn")}
    random.seed(1)
    numpy.random.seed(1)
    generator = numpy.random.default_rng(1)
    runs = []
    with (
        mock.patch.dict(sys.modules, plots | {"tqdm": bars}),
        mock.patch("random.seed"),
        mock.patch("time.sleep"),
        mock.patch.object(numpy.random, "seed"),
        mock.patch.object(numpy.random, "default_rng", lambda seed: generator),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for _ in range(6 if expressions.is_cut else 2000):
            seen = collections.defaultdict(list)
            answers = iter([*typed, ""])
            names = {"__name__": "__main__", "input": lambda prompt, answers=answers: next(answers)}
            exec(code, names | {"record": lambda text, value, seen=seen: seen[text].append(value) or value})
            runs.append(seen)
    return runs


class Means(dict):
    is_cut = False


TYPED = {"asks_nicely.py": ["4", "3000"], "scratch_cards.py": ["5", "0.2", "3000"]}


@pytest.mark.parametrize("command", [command for command in PRINTED if not command.startswith("py2")])
def test_pythons_estimates_fall_within_their_error(montmort, command):
    name, *settings = command.split()
    answer = json.loads(montmort("solve", SCRIPTS / name, *settings, "--json").stdout)
    means = Means()
    means.is_cut = "cut_loops" in answer or bool(answer["warnings"])
    for line in answer["prints"]:
        # The items of a container that is printed whole have lines of their own.
        for number in (number for number in line["numbers"] if line["words"] != number["expression"] + " = {}"):
            means.setdefault(ast.unparse(ast.parse(number["expression"])), []).append(middle(number["mean"]))
    runs = run_in_python(SCRIPTS / name, means, TYPED.get(name, []))
    assert means
    for expression, figures in means.items():
        # The last prints are the ones that every play reaches.
        for place, figure in enumerate(reversed(figures), 1):
            estimates = [float(run[expression][-place]) for run in runs]
            error = statistics.stdev(estimates) / len(runs) ** 0.5
            # Student's t with five degrees of freedom passes 9 once in 3,500 times.
            assert abs(statistics.mean(estimates) - figure) <= (9 if means.is_cut else 4) * error + 1e-9, expression


def solve(montmort, name, *words, status=0):
    return montmort("solve", f"{SCRIPTS}/{name}", *words, status=status)


@pytest.mark.parametrize(
    ("name", "words", "expected"),
    [
        ("frog_pond.py", ["--of", "P(splashes == 0)"], F(6055, 16384)),
        ("frog_pond.py", ["--of", "printed[2]"], F(1901, 176)),
        ("frog_pond.py:__main__", ["--of", "never"], 0),
        ("close_dice.py", ["--of", "value"], F(8 + 14, 64)),
        ("close_dice.py", ["tries=1000000", "sides=12", "--of", "value"], F(12 + 22, 144)),
        ("close_dice.py", ["tries=3", "--of", "P(result == 1)"], F(22, 64) ** 3),
        ("archery.py:practice", ["--trials", "ends", "--of", "value"], F(9, 10) / F(22, 10)),
        ("archery.py:practice", ["ends=2", "--of", "value"], F(673, 1500)),
        ("archery.py:practice", ["ends=5", "--of", "E(arrows)"], 11),
        ("arena.py:Arena.bout", ["--of", "P(result)"], F(11400, 16807)),
        ("siege_d10.py:d10", ["--of", "value"], F(11, 2)),
        ("siege_d10.py", ["ASSAULTS=2", "--of", "P(breached == 2)"], F(42, 100) ** 2),
        ("snail_spinner.py:main", ["--of", "E(days)"], F(104, 15)),
        ("scratch_cards.py", ["cards=2", "odds=1/8", "repeats=1", "--of", "E(lucky)"], F(1, 64)),
        ("penalty_nerves.py", ["kicks=2", "--of", "E(goals)"], F(4, 5) + F(4, 5) ** 2 + F(1, 10)),
        ("two_puzzles.py:pyramid", ["--of", "P(result)"], F(12, 64)),
        ("two_puzzles.py:flood_marks", ["--of", "P(result == 1)"], prod(F(y, y + 1) for y in range(1, 1200))),
        ("returns_a_dict.py:risk_battle", ["--of", "E(result[0])"], F(2890, 7776)),
    ],
)
def test_a_quantity_of_a_script(montmort, name, words, expected):
    assert F(solve(montmort, name, *words, "--exact").stdout) == expected


@pytest.mark.parametrize(
    ("name", "words", "status", "said"),
    [
        ("two_puzzles.py", [], 2, ["pyramid and flood_marks"]),
        ("arena.py:Arena.fight", [], 2, ["no method `fight`", "bout"]),
        ("scratch_cards.py", ["odds=0.2"], 2, ["scratch_cards.py:3", "How many cards do you buy?", "cards=VALUE"]),
        ("scratch_cards.py", ["odds=0.2", "cards=2.5"], 2, ["`cards` must be a whole number"]),
        ("scratch_cards.py", ["odds=0.2", "cards=2", "--of", "P(lucky > 3)"], 2, ["Number of repeats"]),
        ("close_dice.py", ["--of", "Var(result)"], 2, ["`tries`", "has no value"]),
        ("higher_lower.py", ["--of", "P(right)"], 1, ["higher_lower.py:5", "`input` follows a draw", "maximize"]),
        ("lucky_dip.ipynb", [], 1, ["lucky_dip.ipynb", "`try`"]),
        ("py2_doubles.py", [], 1, ["doubles / throws"]),
        ("dart_pi.py", [], 1, ["dart_pi.py:6", "simulate"]),
        ("archery.py", ["--max-states", "2000"], 3, ["--trials ends"]),
        ("frog_pond.py", ["--of", "value"], 2, ["returns none", "printed"]),
        ("frog_pond.py", ["--of", "printed[3]"], 2, ["3 numbers"]),
        ("frog_pond.py", ["--trials", "hops"], 2, ["`hops` is not the count"]),
    ],
)
def test_a_refusal_says_what_to_do(montmort, name, words, status, said):
    message = solve(montmort, name, *words, status=status).stderr
    assert all(part in message for part in said), message


def test_the_answer_names_the_entry_and_the_loop(montmort):
    assert "the entry is `chance_close`" in (said := solve(montmort, "close_dice.py", "--of", "value").stderr)
    assert "close_dice.py:9 are cut" in said
    assert "top level" in solve(montmort, "siege_d10.py", "--of", "printed").stderr


def test_what_carries_over_is_named(montmort):
    done = solve(montmort, "penalty_nerves.py", "--of", "E(rate)", "--digits", "9")
    # A chain of two states, whose long-run rate is 5/7, and which starts at 4/5.
    rate = F(5, 7) + (F(4, 5) - F(5, 7)) * (1 - F(3, 10) ** 1000) / F(7, 10) / 1000
    low, high = map(F, done.stdout.strip("[]\n").split(","))
    assert low <= rate <= high
    assert "warning" in done.stderr and "`rattled` carries over" in done.stderr


def test_results_that_are_read_by_place_are_not_cut(montmort):
    done = solve(montmort, "lift_waits.py", "--of", "value")
    assert F(done.stdout) == mean_over(lambda a, b, c, d: 4 * abs(a + b - c - d), *[range(8)] * 4)
    assert "line 8 needs more of `waits`" in done.stderr


HISTOGRAM = """
    import random
    from collections import Counter
    n = 4
    counts = Counter()
    for _ in range(n):
        counts[random.choice([1, 2, 2, 3])] += 1
    print({})
"""


@pytest.mark.parametrize(
    ("printed", "is_cut"),
    [
        ("len(counts)", False),
        ("max(counts)", False),
        ("min(counts)", False),
        ("int(2 in counts)", False),
        ("sum(1 for key in counts)", False),
        ("counts.get(3, -1)", False),
        ("sum(key * count for key, count in counts.items())", True),
        ("counts[3] / n if 3 in counts else 0", True),
    ],
)
def test_a_key_that_may_not_come_is_not_taken_for_granted(montmort, model, printed, is_cut):
    def number(*draws):
        return F(eval(printed, {"counts": collections.Counter(draws), "n": 4}))

    done = montmort("solve", model(HISTOGRAM.format(printed)), "--trials", "n", "--of", "printed")
    assert done.stdout == f"({mean_over(number, *[[1, 2, 2, 3]] * 4)},)\n"
    assert ("are cut" if is_cut else "whether a rare key has come") in done.stderr


@pytest.mark.parametrize(
    "printed",
    [
        "Counter(counts)[2]",
        "Counter(dict(counts))[2]",
        "dict(counts).get(2, 0)",
        "(more := Counter([2]), more.update(counts))[0][2]",
        "(more := Counter([2]), more.subtract(counts))[0][2]",
        "counts[2] + isinstance(counts, dict) + isinstance(counts, (list, Counter))",
        "counts[2] + (type(counts) is Counter)",
        "counts[2] + len(counts.keys() & {7}) + (counts.keys() == [2])",
        "counts[2] + (counts.get(7, False) is False)",
    ],
)
def test_a_histogram_is_still_a_dict_after_a_cut(montmort, model, printed):
    def number(twos):
        return eval(printed, {"counts": collections.Counter({2: twos}), "Counter": collections.Counter})

    path = model(HISTOGRAM.replace("1, 2, 2, 3", "2, 3").format(printed))
    done = montmort("solve", path, "n=20", "--trials", "n", "--of", "printed")
    assert done.stdout == f"({sum(F(comb(20, twos), 2**20) * number(twos) for twos in range(21))},)\n"


def test_a_mean_that_only_some_passes_ask_for_is_of_all(montmort, model):
    path = model("""
        import random
        rolls = [random.randint(1, 6) for _ in range(1000)]
        excess = 0
        for roll in rolls:
            if roll > 4:
                excess += roll - sum(rolls) / len(rolls)
        print(excess / 1000)
    """)
    expected = mean_over(lambda roll: (roll > 4) * (roll - F(7, 2)), DIE)
    assert montmort("solve", path, "--of", "printed").stdout == f"({expected},)\n"


@pytest.mark.parametrize("text", ["'%*d %.*f' % (x, 2 * x, x, 4 * x)", "'{:{}} {:.{}f}'.format(2 * x, x, 4 * x, x)"])
def test_a_width_is_not_a_printed_number(montmort, model, text):
    path = model(f"import random\nx = random.randint(1, 2)\nprint({text})")
    assert montmort("solve", path, "--of", "printed").stdout == "(3, 6)\n"


@pytest.mark.parametrize("leave", ["sys.exit()", "os._exit(0)", "raise SystemExit", "raise SystemExit('done')"])
def test_every_way_to_exit_ends_the_play(montmort, model, leave):
    path = model(f"import os, random, sys\nx = random.randint(1, 2)\nif x == 1:\n    {leave}\nx = 7\nprint(x)")
    assert montmort("solve", f"{path}:__main__", "--of", "E(x)").stdout == "4\n"


def test_a_list_is_printed_as_the_later_arguments_leave_it(montmort, model):
    path = model("import random\nx = [random.randint(1, 2), random.randint(5, 6)]\nprint(x, x.pop(0))")
    shown = montmort("solve", path).stdout
    assert "x[0] = 5.5" in shown and "x[1]" not in shown


def test_results_are_still_an_array_after_a_cut(montmort, model):
    path = model("""
        import numpy as np
        n = 4
        rolls = np.random.randint(0, 2, size=n)
        print(rolls.sum() + isinstance(rolls, np.ndarray))
    """)
    assert montmort("solve", path, "--trials", "n", "--of", "printed").stdout == "(3,)\n"


def test_a_key_that_no_pass_adds_is_missing_after_a_cut(montmort, model):
    path = model("""
        import random
        counts = {}
        for _ in range(1000):
            face = random.randint(1, 6)
            counts[face] = counts.get(face, 0) + 1
        print(counts[6] + counts[7])
    """)
    assert "KeyError: 7" in montmort("solve", path, "--of", "printed", status=1).stderr


def test_keys_that_come_often_are_all_there(montmort, model):
    done = montmort("solve", model(HISTOGRAM.format("len(counts), max(counts)")), "n=1000", "--of", "printed")
    assert done.stdout == "(3, 3)\n"


def test_the_key_that_came_second_is_not_the_middle_one(montmort, model):
    path = model(HISTOGRAM.replace("1, 2, 2, 3", "1, 2, 9").format("(list(counts) + [0])[1]"))
    done = montmort("solve", path, "n=20", "--trials", "n", "--of", "printed")
    assert done.stdout == f"({4 * (1 - F(3, 3**20))},)\n"


def test_a_count_with_no_value_leaves_only_ratios(montmort, model):
    path = model("""
        import random
        n = int(input("Trials? "))
        hits = sum(random.randint(1, 4) == 1 for _ in range(n))
        print(hits, (hits + 5) / (n + 1), (hits / n / n) ** 0.5)
    """)
    assert montmort("solve", path, "--of", "printed").stdout == "(undefined, 1/4, 0)\n"


def test_a_pass_that_may_not_end_is_not_cut(montmort, model):
    path = model("""
        import random
        wins = 0
        for _ in range(1000):
            x = random.randint(1, 1000)
            while x == 1:
                pass
            wins += x > 9
        print(wins)
    """)
    done = montmort("solve", path, "--of", "printed", "--of", "never", "--exact")
    assert done.stdout == f"(undefined,)\n{1 - F(999, 1000) ** 1000}\n"


def test_a_script_that_may_not_end_has_no_means(montmort, model):
    path = model("""
        import random
        x = random.randint(1, 4)
        while x == 1:
            x = x * x
        print(x)
    """)
    assert montmort("solve", path, "--of", "E(x)", "--of", "P(x == 2)").stdout == "undefined\n1/4\n"
    page = montmort("solve", path)
    assert "undefined" in page.stdout and "may never end" in page.stderr


def test_prints_that_only_some_plays_reach_have_their_chances(montmort):
    lines = json.loads(solve(montmort, "only_words.py", "--json").stdout)["prints"]
    margins = [max(b, c) - a for a in DIE for b in DIE for c in DIE]
    wins = [margin for margin in margins if margin > 0]
    assert [(line["words"], F(line["chance"])) for line in lines] == [
        ("You win!", F(sum(margin < 0 for margin in margins), 216)),
        ("Draw", F(margins.count(0), 216)),
        ("I win by {}", F(len(wins), 216)),
    ]
    assert F(lines[2]["numbers"][0]["mean"]) == F(sum(wins), len(wins))


def test_a_print_that_is_repeated_has_a_row_each_time(montmort):
    lines = json.loads(solve(montmort, "birthday_curve.py", "--json").stdout)["prints"]
    assert [(line["words"], F(line["numbers"][0]["mean"])) for line in lines[:5]] == [
        (f"{n} people: {{}}", 1 - no_repeat(n, 12)) for n in range(2, 7)
    ]
    assert "line 17 is left out" in solve(montmort, "birthday_curve.py", "--of", "printed").stderr


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("'a', x, 'b', 7, sep='|'", "a|{}|b|7"),
        ("f'{x=} and {x:.1%} {{'", "x={} and {} {{"),
        ("'%d%% of %s' % (x, 'it')", "{}% of it"),
        ("'{1} {0:>{w}} {y!r}'.format(x, 'n', y=x + 0, w=3)", "n {} {}"),
        ("'<' + str(x) + '>' + format(x, '5d')", "<{}>{}"),
    ],
)
def test_numbers_are_found_in_each_way_of_formatting(montmort, model, call, words):
    path = model(f"import random\nx = random.randint(1, 4)\nprint({call})\n")
    (line,) = json.loads(montmort("solve", path, "--json").stdout)["prints"]
    assert line["words"] == words
    assert [number["mean"] for number in line["numbers"]] == ["5/2"] * words.count("{}")


def test_a_number_that_no_draw_has_reached_is_no_result(montmort, model):
    path = model("""
        import random
        money, rules = 10, {"stake": 2, "won": 0}
        print("start", money)
        hand = [random.randint(0, 1) for _ in range(3)]
        if hand[0]:
            money += rules["stake"]
            rules["won"] += 1
        print(len(hand), rules["stake"], money, rules["won"], round(money / 8))
    """)
    assert montmort("solve", path, "--of", "printed").stdout == "(11, 1/2, 3/2)\n"


@pytest.mark.parametrize(
    ("lines", "printed"),
    [
        ("deck = list(range(4))\nshuffle(deck)\nprint(len(deck), deck[0])", "(3/2,)"),
        ("seen = {}\nfor _ in range(2): seen[randint(1, 3)] = 1\nprint(len(seen))", "(5/3,)"),
        ("left = {1, 2}\nleft.discard(randint(1, 4))\nprint(len(left))", "(3/2,)"),
        ("cards = [1, 2, 6]\ndel cards[randrange(3)]\nprint(sum(cards))", "(6,)"),
        ("x = randint(1, 2)\nprint('%(b)s %(a)s' % {'a': x, 'b': 2 * x}, '{0}{0}'.format(x))", "(3, 3/2, 3/2, 3/2)"),
    ],
)
def test_draws_are_followed_into_prints(montmort, model, lines, printed):
    assert montmort("solve", model("from random import *\n" + lines), "--of", "printed").stdout == printed + "\n"


def test_an_experiment_that_is_repeated_keeps_its_spread(montmort, model):
    path = model("""
        import random
        flips, lopsided = 4, 0
        for experiment in range(20):
            heads = sum(random.randint(0, 1) for _ in range(flips))
            lopsided += heads / flips > 0.7
        print(lopsided)
    """)
    assert F(montmort("solve", path, "--trials", "flips", "--of", "value").stdout) == 20 * F(5, 16)


def test_a_script_that_prints_nothing_shows_its_variables(montmort, model):
    path = model(
        "import random\nresult = max(random.randint(1, 2), random.randint(1, 2))\nname = random.choice('ab')\n"
    )
    answer = json.loads(montmort("solve", path, "--json").stdout)
    assert answer["E(result)"] == "7/4" and "E(name)" not in answer


def test_continuous_trials_are_simulated_one_at_a_time(montmort):
    answer = json.loads(montmort("simulate", SCRIPTS / "dart_pi.py", "--of", "printed", "--json").stdout)
    (figure,) = answer["quantities"]["printed"]
    assert abs(figure["estimate"] - 3.14159265) < figure["half_width"] < 0.02


def test_a_table_and_a_report_of_a_script(montmort, tmp_path):
    table = montmort("table", SCRIPTS / "shared_cake.py", "singers=2..3", "--csv").stdout
    assert all(str(1 - no_repeat(n, 365)) in table for n in (2, 3))
    montmort("report", SCRIPTS / "siege_d10.py", "--output", "page.html")
    assert "gate fell 8400 times" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    "number",
    [
        "sum(six() for _ in range(trials)) / trials",
        "sum([six() for _ in range(trials)]) / trials",
        "len([1 for _ in range(trials) if six()]) / trials",
        "f'{sum(list(six() for _ in range(trials))) / trials:.3f}'",
        "sum(random.choices([0, 1], [5, 1], k=trials)) / trials",
    ],
)
def test_a_loop_inside_a_print_is_cut_for_every_question(montmort, model, number):
    path = model(f"""
        import random
        trials = 10**7
        def six():
            return random.randint(1, 6) == 6
        print({number})
        """)
    answer = json.loads(montmort("solve", path, "--json", "--max-states", "100").stdout)
    assert (answer["prints"][0]["numbers"][0]["mean"], answer["warnings"]) == ("1/6", [])
