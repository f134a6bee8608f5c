"""Arrays with an item or a row for each pass of a cut loop, against the real numpy on every possible draw.

Each case is some lines, parted by `; `, of which the last is the number whose mean is wanted. A backquote ends a line
too.
"""

import itertools
import json
import math
import os
import re
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

np = pytest.importorskip("numpy")

PROGRAM = Path(os.environ.get("MONTMORT", Path(__file__).resolve().parents[2] / "build" / "montmort")).resolve()
DRAWS = {"a": (range(1, 4), (3,)), "b": (range(2), (3,)), "m": (range(2), (3, 2))}
OPERATORS = "+ - * / // % ** & | ^".split()

CUT = [
    *(form.format(op) for op in OPERATORS for form in ("(a {} 2).sum()", "(5 {} a).sum()", "(b {} a).sum()")),
    *"""
(+a).sum() + (~a).sum() - abs(a - 2).sum()
a[b > 0].sum() + len(a[a > 1])
np.where(a > 1, a, b).sum()
int(np.asarray(a) is a) + a.sum()
(m[:, 0] == m[:, 1]).sum()
np.ptp(m, axis=1).sum() + np.median(m, 1).sum()
a[m.any(axis=1)].sum()
r = [bool(x > 2) for x in a]; (~np.array(r)).sum()
for row in m:`    row.sort(); m[:, 0].sum()
k = m > 0; for row in k:`    row[0] = True; k.sum()
c = m.sum(); for row in m:`    row[0] = 5; c + m.sum()
c = m[m[:, 1] > 0]; for row in c:`    row[0] = 5; m.sum() + c.sum()
c = m[:, :1]; for row in c:`    row += 5; m.sum()
""".strip().splitlines(),
]

# Only all the passes together tell these.
UNCUT = [
    *(f"c = a; a {op}= 2; c.sum()" for op in OPERATORS if op != "/"),
    "c = np.ones(N, int); d = c; c += a; d.sum()",
    "c = a[:]; a[0] = 9; c.sum()",
    "a[b].sum()",
    "for x in a:`    h = [x, 1]; np.size(h) + a.sum()",
    "for x in a:`    h = np.array([x, 1]); isinstance(h, np.ndarray) + a.sum()",
    "c = np.zeros(2); for x in a:`    c += x; np.dot(c, c)",
    "np.random.randint([1, 2, 3], [2, 3, 4], size=N).sum()",
    "r = [x > 2 or 2 for x in a.tolist()]; (np.array(r) + np.array(r)).sum()",
    "int(hasattr(a, 'count')) + a.sum()",
    "c = {1: 1}; c |= Counter(a); c[1]",
    "c = Counter([1]); d = c; c += Counter(a); d[1]",
]

# As that would take two dimensions.
REFUSED = """
c = m; m //= 2; c.sum()
c = m[:, 0]; c += 1; m.sum()
c = m[:, 0]; for row in m:`    row[0] = 5; c.sum()
np.sum(m / 2, dtype=int)
""".strip().splitlines()


def body_of(case):
    *steps, last = case.replace("`", "\n").split("; ")
    return "\n".join([*steps, f"answer = {last}"])


def draws_in(case):
    return {name: draw for name, draw in DRAWS.items() if re.search(rf"\b{name}\b", case)}


def in_numpy(case):
    draws, answers = draws_in(case), []
    for arrays in itertools.product(*(itertools.product(f, repeat=math.prod(shape)) for f, shape in draws.values())):
        names = {name: np.reshape(array, draws[name][1]) for name, array in zip(draws, arrays)}
        exec(f"from collections import Counter\nimport numpy as np\nN = 3\n{body_of(case)}", names)
        answers.append(Fraction(float(names["answer"])).limit_denominator(1000))
    return sum(answers) / len(answers)


def in_montmort(folder, case):
    lines = ["from collections import Counter", "import numpy as np", "N = 3"]
    for name, (faces, shape) in draws_in(case).items():
        size = "N" if len(shape) == 1 else f"(N, {shape[1]})"
        lines.append(f"{name} = np.random.randint({faces.start}, {faces.stop}, size={size})")
    (folder / "script.py").write_text("\n".join([*lines, body_of(case), "print(answer)\n"]))
    words = [PROGRAM, "solve", folder / "script.py", "--trials", "N", "--of", "E(answer)", "--json"]
    return json.loads(subprocess.run(words, capture_output=True, text=True, timeout=60).stdout)


@pytest.mark.parametrize("case", CUT + UNCUT)
def test_the_mean_is_numpys(tmp_path, case):
    answer = in_montmort(tmp_path, case)
    assert Fraction(answer["quantities"]["E(answer)"]) == in_numpy(case)
    assert bool(answer.get("cut_loops")) == (case in CUT)


@pytest.mark.parametrize(
    ("start", "end", "mean"),
    [
        ("t = np.zeros(N); v = t[1:]", "v.sum()", "1"),
        ("u = np.zeros(N + 1); t = u[1:]", "u.sum()", "3/2"),
        ("t = np.zeros(N); v = t[:]", "v[0] = 7; t.sum()", "8"),
    ],
)
def test_a_view_sees_what_the_passes_store(tmp_path, start, end, mean):
    case = f"{start}; for i in range(N):`    t[i] = np.random.randint(2); {end}"
    assert in_montmort(tmp_path, case)["quantities"]["E(answer)"] == mean


@pytest.mark.parametrize(("step", "mean", "is_cut"), [("pass", "7", True), ("d[0] = 0", "133/27", False)])
def test_an_array_that_is_only_shuffled_carries_nothing_over(tmp_path, step, mean, is_cut):
    loop = f"for i in range(N):`    np.random.shuffle(d)`    t += d[0]`    {step}"
    answer = in_montmort(tmp_path, f"d = np.array([1, 2, 4]); t = 0; {loop}; t")
    assert (answer["quantities"]["E(answer)"], "cut_loops" in answer) == (mean, is_cut)


@pytest.mark.parametrize("case", REFUSED)
def test_rows_that_cannot_be_cut_are_refused(tmp_path, case):
    in_numpy(case)
    assert re.search("one dimension|inside a tuple", in_montmort(tmp_path, case)["error"]["message"])
