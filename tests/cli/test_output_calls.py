"""Plots, logs, clocks and progress bars do nothing, and what they give is never guessed."""

import json
import textwrap

import pytest

IMPORTS = """\
import logging, pprint, random, sys, time, warnings
import matplotlib.pyplot as plt
import seaborn as sns
from IPython.display import display
from tqdm import tqdm, trange
log = logging.getLogger(__name__)
def draw_on(axes, data):
    axes.plot(data).pop().set_color("red")
"""


@pytest.fixture
def game(model):
    return lambda body: model(f"{IMPORTS}def game():\n{textwrap.indent(textwrap.dedent(body).strip(), '    ')}\n")


@pytest.mark.parametrize(
    "line",
    [
        "plt.plot(path, label=f'{len(path)} steps'); plt.show()",
        "plt.figure().add_subplot(111).hist(path)",
        "fig, (left, right) = plt.subplots(1, 2); left.plot(path); fig.savefig('walk.png')",
        "fig, axes = plt.subplots(2, 2); axes[0, 1].bar(range(len(path)), path)",
        "plt.rcParams['font.size'] = 9; sns.histplot(path)",
        "counts, bins, _ = plt.hist(path); print(counts[0] / 2, max(bins))",
        "start = time.time(); time.sleep(0.1); took = round(time.time() - start, 2); print(took, path)",
        "log.debug('at %s', path); logging.info(path); warnings.warn(str(path))",
        "pprint.pprint(path); display(path); sys.stdout.write(str(path)); sys.stdout.flush()",
        "import numpy as np; plt.plot(np.cumsum(path) / np.arange(1, tosses + 1), np.histogram(path)[0].max())",
        "log.propagate = False; bar = trange(3); bar.total = 9; print(path)",
        "print(path, file=sys.stderr)",
        "bar = tqdm(total=9); bar.set_postfix(path=path); bar.update(1); tqdm.write(str(path))",
    ],
)
def test_what_is_only_shown_is_in_no_state(montmort, game, line):
    """Were the path kept, the graph would be infinite. Two heads running take 6 tosses."""
    body = f"""
        path, run, tosses = [], 0, 0
        while run < 2:
            run = run + 1 if random.randint(0, 1) else 0
            tosses += 1
            path.append(run)
            {line}
        return tosses
    """
    assert montmort("solve", game(body), "--of", "value", "--exact", "--timeout", "20").stdout == "6\n"


@pytest.mark.parametrize(
    ("body", "value"),
    [
        ("cards = [1, 2, 3]\nplt.plot(cards.pop(), x=cards.pop())\nreturn len(cards)", "1"),
        ("cards = [1, 2, 3]\nplt.figure(cards.pop()).gca().plot(cards.pop())\nreturn len(cards)", "1"),
        ("fig, ax = plt.subplots()\ndie = random.randint(1, 6)\ndraw_on(ax, [die])\nreturn die", "7/2"),
        ("return sum(random.randint(1, 6) for _ in tqdm(range(4), desc='dice'))", "14"),
        ("return sum(trange(2, 9, 3, leave=False))", "15"),
        ("wrap = tqdm\nreturn sum(wrap([1, 2], desc='x'))", "3"),
        ("n = 0\nfor i in (bar := trange(4)):\n    n += i\n    bar.set_description(f'{n}')\nreturn n", "6"),
        ("with tqdm([4, 5]) as bar:\n    for x in bar:\n        bar.update()\nreturn x", "5"),
        ("with tqdm(total=2) as bar, warnings.catch_warnings():\n    bar.update(1)\n    return 3", "3"),
        ("for bar in plt.bar([1], [2]):\n    top = bar.get_height()\n    plt.text(0, top, f'{top}')\nreturn 4", "4"),
        (
            "_, axes = plt.subplots(2)\nfor i, (ax, t) in enumerate(zip(axes, 'ab')):\n    ax.set_title(t)\nreturn 5",
            "5",
        ),
        ("random.seed(time.time())\nreturn random.randint(1, 3)", "2"),
    ],
)
def test_the_rest_of_the_program_runs(montmort, game, body, value):
    assert montmort("solve", game(body), "--of", "value").stdout == f"{value}\n"
    montmort("simulate", game(body), "--plays", "10")


@pytest.mark.parametrize("command", ["solve", "simulate"])
@pytest.mark.parametrize(
    ("body", "source"),
    [
        ("start = time.time()\nwhile time.time() - start < 1:\n    random.random()", "`time.time()`"),
        ("t = time.time()\nreturn random.randint(1, 6) + t", "`time.time()` on line 10"),
        ("counts, _, _ = plt.hist([random.randint(1, 6)])\nreturn counts[0]", "`plt.hist("),
        ("return len(pprint.pformat([1]))", "`pprint.pformat([1])`"),
        ("return plt.show() is None", "`plt.show()`"),
        ("n = 0\nfor bar in plt.bar([1], [2]):\n    n += 1\nreturn n", "`plt.bar([1], [2])`"),
        ("n = 0\nfor bar in plt.bar([1], [2]):\n    n = 1\nreturn n", "`plt.bar([1], [2])`"),
        ("a = b = []\nfor bar in plt.bar([1], [2]):\n    a = b\na.append(1)\nreturn len(b)", "`plt.bar([1], [2])`"),
        ("bar = trange(3)\nreturn bar.n", "`bar.n`"),
        ("@plt.xkcd()\ndef die():\n    return 1\ndie()", "`plt.xkcd()`"),
    ],
)
def test_what_they_give_is_refused_where_it_matters(montmort, game, command, body, source):
    error = json.loads(montmort(command, game(body), "--json", status=1).stdout)["error"]
    assert source in error["message"] and "not known" in error["message"]


@pytest.mark.parametrize("call", ["sys.stdout.writelines", "tabulate"])
def test_rows_that_are_shown_are_still_made(montmort, game, call):
    path = game(f"from tabulate import tabulate; deck = [7, 8]\n{call}(str(deck.pop()) for _ in 'a')\nreturn sum(deck)")
    assert montmort("solve", path, "--of", "value").stdout == "7\n"


@pytest.mark.parametrize("line", ["print('%(k)s' % counts)", "log.info('{0[5]}'.format(counts))"])
def test_a_format_that_adds_a_key_is_refused_though_only_printed(montmort, game, line):
    path = game(f"from collections import defaultdict; counts = defaultdict(int)\n{line}\nreturn len(counts)")
    assert "would add the key" in montmort("solve", path, status=1).stderr


@pytest.mark.parametrize("call", ["np.add(a, 1, out=a)", "np.negative(a, a)", "a.clip(0, 1, a)", "a.cumsum(out=a)"])
def test_a_call_that_fills_an_array_is_refused_though_only_printed(montmort, game, call):
    path = game(f"import numpy as np; a = np.arange(3)\nprint({call})\nreturn a[2]")
    assert "not supported" in montmort("solve", path, status=1).stderr


def test_what_calls_the_model_back_is_refused(montmort, game):
    body = "from matplotlib.animation import FuncAnimation\nFuncAnimation(plt.figure(), game)"
    assert "`matplotlib.animation` is not supported" in montmort("solve", game(body), status=1).stderr


def test_a_file_of_the_models_hides_a_library(montmort, model, tmp_path):
    (tmp_path / "logging.py").write_text("def info(x):\n    return x + 1\n")
    (tmp_path / "statistics.py").write_text("def mean(x):\n    return 10\n")
    path = model("import logging, statistics\ndef game():\n    return logging.info(statistics.mean([1]))")
    assert montmort("solve", path, "--of", "value").stdout == "11\n"


@pytest.mark.parametrize(
    ("imports", "draw", "value"),
    [
        ("import numpy", "numpy.random.randint(1, 6)", "3"),
        ("import numpy as np", "np.random.randint(1, 6)", "3"),
        ("import numpy.random", "numpy.random.randint(1, 6)", "3"),
        ("import numpy.random as npr", "npr.randint(1, 6)", "3"),
        ("from numpy import random", "random.randint(1, 6)", "3"),
        ("from numpy.random import randint as roll", "roll(1, 6)", "3"),
        ("import random\nfrom numpy import *", "random.randint(1, 6)", "3"),
        ("from numpy import *\nimport random", "random.randint(1, 6)", "7/2"),
        ("from random import *\nfrom numpy.random import *", "randint(1, 6)", "3"),
        ("from numpy import *\ntrace = 6", "random.randint(1, trace)", "3"),
        ("from numpy import *\ne = 6", "random.randint(1, e)", "3"),
        ("from pylab import *\nstep = 1", "max(randint(step, 6), 0, 0)", "3"),
        ("import pylab", "[pylab.randint(1, 6), pylab.plot([1])][0]", "3"),
        ("from matplotlib.pyplot import *\nfrom time import *", "[3, plot(1), sleep(1)][0]", "3"),
        ("from tqdm.auto import tqdm", "sum(tqdm([1, 2]))", "3"),
        ("import random\nrng = random.Random(5)", "rng.randint(1, 6)", "7/2"),
        ("from random import SystemRandom", "SystemRandom().choice([1, 6])", "7/2"),
        ("import random\nroll = lambda r: r.randint(1, 6)", "roll(random.Random(1))", "7/2"),
    ],
)
def test_every_form_of_import(montmort, model, imports, draw, value):
    assert (
        montmort("solve", model(f"{imports}\ndef game():\n    return {draw}\n"), "--of", "value").stdout == f"{value}\n"
    )
