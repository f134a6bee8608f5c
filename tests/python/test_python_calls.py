"""The functions, their keywords, their results and their errors."""

import json
import math
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction as F
from pathlib import Path

import montmort
import pytest

DICE = """
from random import randint

def game(dice=2, sides=6):
    return sum(randint(1, sides) for _ in range(dice))
"""
COIN = "from random import random\ndef game(p=0.5):\n    return random() < p\n"
ECHO = "def game(x=0):\n    return x\n"


def saved(text, name="model.py"):
    Path(name).write_text(text)
    return name


def derangements(n):
    return sum(F((-1) ** k, math.factorial(k)) for k in range(n + 1))


def test_an_outcome_has_a_fraction():
    answer = montmort.solve("random_player", n=10)
    assert type(answer["D"]) is F and answer == {"D": derangements(10), "R": 1 - derangements(10)}


def test_outcomes_are_found_by_their_values():
    answer = montmort.solve(Path(saved(DICE)))
    assert (answer[7], answer["7"], answer[7.0], answer.value, answer["variance"]) == (*[F(1, 6)] * 3, 7, F(35, 6))
    assert 13 not in answer and sum(answer.values()) == 1
    assert montmort.solve(saved(ECHO), x=(0.5, "a", [None]))[F(1, 2), "a", [None]] == 1


def test_quantities():
    answer = montmort.solve(saved(DICE), of=["mode", "P(result > 10)", 2])
    assert answer == {"mode": (7,), "P(result > 10)": F(1, 12), "2": F(1, 36)}
    assert montmort.solve(saved(DICE), of="Var(result)").value == F(35, 6)
    assert montmort.solve("random_player", of="value").value is None
    assert montmort.solve(saved(ECHO), x=-math.inf).value == -math.inf


@pytest.mark.parametrize(
    ("given", "meant"),
    [(0.1, F(1, 10)), (1 / 3, F(1, 3)), (18 / 37, F(18, 37)), (1e-30, F(1, 10**30)), (2.0**-60, F(1, 2**60))]
    + [(Decimal("0.1234567890123456789"), F(1234567890123456789, 10**19)), (F(1, 7**9000), F(1, 7**9000))],
    ids=range(7),
)
@pytest.mark.filterwarnings("error")
def test_a_number_means_what_it_would_in_a_model(given, meant):
    assert montmort.solve(saved(COIN), p=given, of="value", exact=True).value == meant


def test_a_rounded_float_draws_a_warning():
    with pytest.warns(montmort.ModelWarning, match="0.30000000000000004") as caught:
        assert montmort.solve(saved(COIN), p=0.1 + 0.2).value == F("0.30000000000000004")
    assert caught[0].filename == __file__


def test_a_string_stays_a_string():
    for text in ("10", "1..3", "None", "it's \\ é\n"):
        assert montmort.solve(saved("def game(x):\n    return len(x)\n"), x=text).value == len(text)


def test_numpy_numbers():
    numpy = pytest.importorskip("numpy")
    assert montmort.solve(saved(DICE), dice=numpy.int64(1)).value == F(7, 2)
    assert montmort.solve(saved(COIN), p=numpy.float32(0.1)).value == F(1, 10)
    assert montmort.solve(saved(DICE))[numpy.float32(7)] == F(1, 6)
    assert montmort.table(saved(COIN), p="0..1..0.1")[numpy.float64(0.3)] == F(3, 10)


def test_a_name_that_is_also_an_option_must_be_placed():
    name = saved("def game(digits=2, options=0):\n    return digits / 3 + options\n")
    with pytest.raises(montmort.UsageError, match="both an option"):
        montmort.solve(name, digits=4)
    assert montmort.solve(name, parameters={"digits": 4, "options": 1}).value == F(7, 3)
    assert montmort.solve(name, options={"exact": True, "max_states": 100}).value == F(2, 3)
    assert montmort.solve(name, parameters={"digits": 3}, digits=5).value == 1


def test_an_enclosure_is_no_number():
    found = montmort.solve("random_player", n=200, of="D", digits=30).value
    assert isinstance(found, montmort.Enclosure) and derangements(200) in found and found.width <= F(1, 10**30)
    assert float(found) == pytest.approx(1 / math.e) and found != found.midpoint
    for use in (lambda: found + 1, lambda: found < 1, lambda: F(found), lambda: round(found)):
        with pytest.raises(TypeError):
            use()
    for wide in (montmort.Enclosure(F(1), F(2)), montmort.Enclosure(F(1), math.inf)):
        with pytest.raises(ValueError, match="too wide"):
            float(wide)


def test_an_estimate():
    found = montmort.simulate(saved(DICE), of="value", plays=1e4, seed=3).value
    assert isinstance(found, montmort.Estimate) and 7 in found and found.half_width < 0.1


@pytest.mark.parametrize("figure", [montmort.Enclosure(F(9999, 10000), F(10002, 10000)), montmort.Estimate(1.0, 0.1)])
def test_what_is_inexact_is_not_rounded_into_something_exact(figure):
    for use in (math.floor, math.ceil, "{:.9f}".format, pytest.importorskip("sympy").sympify):
        with pytest.raises(TypeError, match="not exact"):
            use(figure)
    assert figure and f"{figure:>40}" == str(figure).rjust(40)
    with pytest.raises(ValueError, match="whether the value is 0"):
        bool(montmort.Estimate(0.01, 0.1))


def test_an_outcome_that_is_only_unlisted_is_not_given_a_default():
    tail = saved(
        "from random import random\ndef game():\n    n = 0\n    while random() < 0.5:\n        n += 1\n    return n\n"
    )
    whole = montmort.solve(saved(DICE, "dice.py"))
    assert (whole.get(13, 0), whole.outcomes_of, montmort.solve(tail).get(1, 0)) == (0, "result", F(1, 4))
    for answer in (montmort.solve(tail), montmort.solve(tail, of="value")):
        assert answer.get(500) is None
        with pytest.raises(KeyError, match="of='500'"):
            answer.get(500, 0)


def test_a_set_of_mixed_kinds_is_a_key():
    mixed = {"a", 10, 9, None, (1, "b"), (1, 2)}
    assert montmort.solve(saved(ECHO), x=mixed)[mixed] == 1


@pytest.mark.parametrize(
    ("name", "model", "keywords", "words"),
    [
        ("solve", "pig", {"goal": 10, "max_states": 10**5}, "goal=10"),
        ("solve", "security_council", {}, ""),
        ("table", "random_player", {"n": range(1, 20, 3), "of": ["D", "R"]}, "n=1..19..3 --of D --of R"),
        ("guess", "random_player", {"n": "0..", "of": "D", "steps": True}, "n=0.. --of D --steps"),
        ("simulate", "craps", {"plays": 5000, "seed": 9}, "--plays 5000 --seed 9"),
        ("strategy", "pig", {"goal": 8, "where": "turn == A"}, "goal=8 --where turn==A"),
        ("strategy", "kuhn_poker", {}, ""),
    ],
)
def test_the_json_is_the_commands(command, name, model, keywords, words):
    result = getattr(montmort, name)(model, **keywords)
    assert result.to_json() == command(name, model, *words.split(), "--json").stdout
    copy = pickle.loads(pickle.dumps(result))
    assert repr(copy) == repr(result) and copy._repr_html_() == result._repr_html_() and "<" in copy._repr_html_()


def test_a_table():
    grid = montmort.table(saved(DICE), dice=range(1, 4), sides="4..8..2")
    assert grid == {(d, s): F(d * (s + 1), 2) for d in (1, 2, 3) for s in (4, 6, 8)}
    line = montmort.table(saved(COIN), p="0..1..0.1", of=["value", "Var(result)"])
    assert line[0.3] == line[F(3, 10)] == {"value": F(3, 10), "Var(result)": F(21, 100)}
    assert line.to_csv().startswith("p,value") and "tabular" in line.to_latex() and "<svg" in line.to_svg()


def test_a_row_that_fails_is_reported_and_left_out():
    with pytest.warns(montmort.ModelWarning, match="at n=0: ZeroDivisionError"):
        table = montmort.table(saved("def game(n):\n    return 1 / n\n"), n=range(-1, 2))
    assert table == {-1: -1, 1: 1} and 0 not in table and "value" not in table
    assert isinstance(table.failures[0], montmort.ModelError) and table.failures[0].line == 2
    pytest.importorskip("pandas")
    assert list(table.to_pandas(floats=True)["value"].isna()) == [False, True, False]


def test_pandas():
    pytest.importorskip("pandas")
    table = montmort.table(saved(DICE), dice=range(1, 3), sides=range(2, 4))
    frame = table.to_pandas()
    assert frame.index.names == ["dice", "sides"] and frame.loc[(1, 2), "value"] == F(3, 2)
    assert type(frame["value"].iloc[0]) is F and table.to_pandas(floats=True)["value"].dtype == float
    assert montmort.solve(saved(DICE)).to_pandas()["7"] == F(1, 6)
    assert "state.pot" in montmort.strategy("pig", goal=6).to_pandas()


def test_a_law_in_sympy():
    sympy = pytest.importorskip("sympy")
    law = montmort.guess("random_player", n="0..", of="D")
    parts, n, a = law.to_sympy(), sympy.Symbol("n"), sympy.Function("a")
    assert law.status == "proved" and parts["limit"] == sympy.exp(-1)
    assert parts["closed_form"].subs(n, 9).doit() == derangements(9)
    assert parts["recurrence"].subs(n, 7).subs({a(k): derangements(k) for k in range(8)}) is sympy.true


def test_a_symbol_may_have_a_name_that_sympy_uses():
    sympy = pytest.importorskip("sympy")
    formula = montmort.solve(saved(COIN.replace("p=", "E=").replace("< p", "< E * E")), symbolic="E").value
    assert sympy.sympify(formula) == sympy.Symbol("E") ** 2


def test_a_law_of_terms():
    catalan = [math.comb(2 * n, n) // (n + 1) for n in range(31)]
    with pytest.warns(montmort.ModelWarning, match="conjectured"):
        law = montmort.guess(catalan[1:25], offset=1, at=30)
    assert law.status == "conjectured" and law.term == catalan[30]
    assert "conjectured" in repr(law.recurrence)
    assert not montmort.guess("random_player", n="0..", of="D").recurrence.conjectured
    assert montmort.guess(terms=saved(" ".join(map(str, catalan)), "terms.txt")).known_as[0]["oeis"] == "A000108"


def test_a_strategy():
    name = saved(
        "from random import randint\nfrom montmort import maximize\ndef game():\n    die = randint(1, 6)\n"
        "    return die if maximize(['keep', 'roll']) == 'keep' else randint(1, 6)\n"
    )
    found = {choice["state"]["die"]: (choice["move"], choice["value"]) for choice in montmort.strategy(name).choices}
    assert found == {str(die): ("keep", die) if die > 3 else ("roll", F(7, 2)) for die in range(1, 7)}
    assert [rule["move"] for rule in montmort.strategy(name).rules] == ["roll", "keep"]
    (why,) = montmort.strategy(name, why={"die": 2}).choices
    assert {option["option"]: option["value"] for option in why["options"]} == {"keep": 2, "roll": F(7, 2)}


def test_a_misspelt_option_is_named():
    with pytest.raises(montmort.UsageError, match="did you mean the option `max_states`"):
        montmort.solve("pig", max_state=10)


def test_a_report(command):
    montmort.report("random_player", n=range(1, 6), of="D").save("page.html")
    assert Path("page.html").read_text() == command("report", "random_player", "n=1..5", "--of", "D").stdout


def test_a_report_replaces_a_file_only_when_it_is_whole():
    old = Path("page.html")
    old.write_text("old")
    old.chmod(0o640)
    script = (
        "import montmort, resource\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
        "montmort.report('random_player').save('page.html')"
    )
    done = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True, text=True)
    assert "File too large" in done.stderr
    assert old.read_text() == "old" and list(Path().iterdir()) == [old]
    montmort.report("random_player").save(old)
    assert "16481/44800" in old.read_text() and old.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("kind", "model", "keywords", "words"),
    [
        (montmort.ModelError, "model.py", {"sides": 0}, "sides=0"),
        (montmort.UsageError, "model.py", {"side": 3}, "side=3"),
        (montmort.UsageError, "pigg", {}, ""),
        (montmort.UsageError, "pig", {"exact": True, "digits": 3}, "--exact --digits 3"),
        (montmort.UsageError, "pig", {"threads": 0}, "--threads 0"),
        (montmort.LimitError, "pig", {"max_states": 50}, "--max-states 50"),
    ],
)
def test_an_error_says_what_the_command_does(command, kind, model, keywords, words):
    saved(DICE)
    with pytest.raises(kind) as caught:
        montmort.solve(model, **keywords)
    assert str(caught.value) == command("solve", model, *words.split()).stderr.removeprefix("error: ").rstrip()
    parts = json.loads(command("solve", model, *words.split(), "--json").stdout)["error"]
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), copy.message, copy.line) == (kind, parts["message"], parts.get("line"))


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: montmort.solve(7), "without calling it"),
        (lambda: montmort.solve(DICE), "not given as text"),
        (lambda: montmort.solve(len), "written in Python"),
        (lambda: montmort.solve("pig", goal=len), "cannot be set"),
        (lambda: montmort.solve("pig", goal=math.nan), "cannot be set"),
        (lambda: montmort.solve("pig", goal=range(3)), "takes one value"),
        (lambda: montmort.solve("pig", exact="no"), "True or False"),
        (lambda: montmort.solve("pig", options={"json": True}), "no option `json`"),
        (lambda: montmort.table("pig", goal=range(0)), "empty"),
        (lambda: montmort.table("pig", goal=range(3), executor=4), "needs an Executor"),
        (lambda: montmort.solve("pig", of=lambda result: result), "cannot be a function"),
        (lambda: montmort.solve("pig", parameters=[1]), "needs a dict"),
        (lambda: montmort.solve("pig", options={1: 2}), "needs a dict"),
        (lambda: montmort.guess({1, 2, 3}), "in a list"),
        (lambda: montmort.guess(), "needs one of"),
        (lambda: montmort.guess([1, "2"]), "exact number"),
    ],
)
def test_a_wrong_call(call, said):
    with pytest.raises(montmort.UsageError, match=said):
        call()


def test_a_prism_model():
    saved("dtmc\nconst double p;\nmodule m\n x:[0..2];\n [] x=0 -> p:(x'=1) + 1-p:(x'=2);\nendmodule\n", "m.prism")
    saved('"one": P=? [F x=1]\n', "m.props")
    assert montmort.solve("m.prism", p=0.3, properties=Path("m.props"), of="one").value == F(3, 10)


def test_the_package_is_the_command_too(command):
    for words in (["solve", "craps"], ["solve", "nothing"], ["--version"]):
        done = subprocess.run([sys.executable, "-m", "montmort", *words], capture_output=True, encoding="utf-8")
        expected = command(*words)
        assert (done.returncode, done.stdout, done.stderr) == (expected.returncode, expected.stdout, expected.stderr)
    assert montmort.__version__ in done.stdout


def test_every_public_name_is_there():
    assert all(getattr(montmort, name).__doc__ for name in montmort.__all__)
