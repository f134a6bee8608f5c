"""Random scripts with a loop of three trials, against every run of them in CPython.

`--trials` has so short a loop cut. Nothing that is printed stands for a limit, so each number must be its exact mean,
whether the loop is cut or not. A print whose number varies must not be passed over in silence.
"""

import collections
import json
import random
import re
import subprocess
from fractions import Fraction

from play_tree import TooLong, watch
from random_models import holds
from script_grammar import random_parts, script_from
from scripted_numpy import Program, plain
from scripted_random import Script

SEEDS_IN_CI = 40
MOST_RUNS = 1800


def printed_laws(text):
    """For each line with a `print`, the chance of each number. None if a run raises, or if there are too many."""
    script, shown = Script(), []
    program = Program(text, script, {}, {"print": shown.append})
    lines = [number for number, line in enumerate(text.splitlines(), 1) if "print(" in line]
    laws = collections.defaultdict(collections.Counter)
    for _ in range(MOST_RUNS):
        shown.clear()
        try:
            with watch(0.05):
                program.run()
        except (AttributeError, LookupError, RuntimeWarning, StopIteration, TooLong, TypeError, ValueError):
            return None
        for line, number in zip(lines, shown, strict=True):
            laws[line][Fraction(plain(number))] += script.probability
        if script.probability < Fraction(1, 50 * MOST_RUNS):
            return None
        if not script.advance():
            return laws
    return None


def check(laws, folder, program, *options):
    words = [program, "solve", "script.py:__main__", "--json", "--timeout", "60", *options]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    assert done.returncode in (0, 1, 2, 3), f"{options}: status {done.returncode}\n{done.stderr}"
    answer = json.loads(done.stdout)
    messages = [answer["error"]["message"]] if "error" in answer else answer["warnings"]
    assert not [text for text in messages if re.search(r"internal|\wError|StopIteration", text)], (options, messages)
    if "error" not in answer or "prints no number" in messages[0]:
        told = {row["line"] for row in answer.get("prints", [])}
        told |= {int(line) for line in re.findall(r"line (\d+) is left out", done.stdout)}
        assert not [line for line in laws if len(laws[line]) > 1 and line not in told], f"{options}: a print is missed"
    if "error" in answer:
        return "refused: " + re.sub(r"`.*?`|[\d,]+", "_", messages[0])[:70]
    for row in answer.get("prints", []):
        mean = sum(number * chance for number, chance in laws[row["line"]].items())
        printed = row["numbers"][0]["mean"]
        assert holds(printed, mean), f"{options}: line {row['line']} has the mean {mean}, not {printed}"
    if not answer.get("prints"):
        return "prints no draw"
    return "agrees " + ("with a cut" if answer.get("cut_loops") else "with no cut")


def verdict_on(text, folder, program):
    laws = printed_laws(text)
    if laws is None:
        return None
    (folder / "script.py").write_text(text)
    whole = check(laws, folder, program)
    if "prints no" in whole:
        return None
    kind = "arrays: " * ("numpy" in text)
    return f"{kind}without --trials {whole}, {kind}{check(laws, folder, program, '--trials', 'trials')}"


def failure_of(parts, folder, program):
    try:
        verdict_on(script_from(parts), folder, program)
    except AssertionError as failure:
        return str(failure)


def smaller(parts):
    for place in 2, 3, 4:
        for i in range(len(parts[place])):
            yield *parts[:place], parts[place][:i] + parts[place][i + 1 :], *parts[place + 1 :]


def trial(seed, folder, program):
    draws = random.Random(seed)
    has_arrays = draws.random() < 0.5
    while True:
        try:
            parts = random_parts(draws, has_arrays)
        except IndexError:
            continue
        try:
            if verdict := verdict_on(script_from(parts), folder, program):
                return verdict
        except AssertionError:
            while fewer := next((other for other in smaller(parts) if failure_of(other, folder, program)), None):
                parts = fewer
            raise AssertionError(f"{failure_of(parts, folder, program)}\n{script_from(parts)}") from None
