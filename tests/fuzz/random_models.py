"""Random Python models, against every play of them in CPython. A failing model is shrunk before it is shown."""

import collections
import dataclasses
import json
import math
import random
import re
import subprocess
import textwrap
from fractions import Fraction

from model_grammar import Grammar, Model
from model_themes import THEMES
from oracle import show
from play_tree import Chain, Plays, Samples, TooLong, has_loop, keep_best_options, outcomes

SEEDS_IN_CI = 45
MOST_PLAYS = 20000
REDUCTIONS = (
    "merging tallies ranges shuffles lumps bags pools summaries residues sets repeats lazy-lists cut-offs".split()
)


def grown(draws):
    """Keeps each new statement unless it makes a trial play raise, or makes the plays too many."""
    theme = draws.choice(THEMES) if draws.random() < 0.5 else None
    has_choices = (theme is None or theme.may_choose) and draws.random() < 0.35
    loops = theme is None and draws.random() < 0.25
    budget = 30 if loops else draws.choice([600, 2500, theme.most_plays] if theme else [100, 600, 1500])

    def fits(model):
        try:
            return Samples(model.text()).estimate(draws) <= budget
        except (TooLong, SyntaxError):
            return False

    while True:
        grammar = Grammar(draws, has_choices, loops, theme)
        try:
            starts = {name: grammar.expand(draws.choice(grammar.starts[name])) for name in grammar.starts}
            score = "t + <I>" if loops else draws.choice(["t", "t + <I>", "<I>", "<B>", "<I> + <I>"])
            fields = [score, *draws.choices(["<V>"], k=draws.randint(0, 2))]
            model = Model(starts, [], [grammar.expand(field, 2) for field in fields], loops)
        except IndexError:
            continue
        if (loops and "t" in model.fields[1:]) or not fits(model):
            continue
        wanted = draws.randint(2, 4 if loops or theme else 9)
        for _ in range(4 * wanted):
            try:
                statements = list(model.statements)
                statements.insert(draws.randint(0, len(statements)), grammar.statement())
            except IndexError:
                continue
            if len(statements) <= wanted and fits(longer := dataclasses.replace(model, statements=statements)):
                model = longer
        if model.statements and (not has_choices or "imize(" in model.text()):
            return model


def literal(value):
    return repr(value) if isinstance(value, (int, str, type(None))) else None


def questions_on_outcomes(found):
    def mean(function, among=found):
        return sum(Fraction(function(result)) * chance for result, chance in among) / sum(c for _, c in among)

    value = mean(lambda result: result[0])
    asked = {
        "value": value,
        "Var(result[0])": mean(lambda result: (result[0] - value) ** 2),
        f"P(result[0] > {math.floor(value)})": mean(lambda result: result[0] > math.floor(value)),
        "P(result[0] % 2 == 0)": mean(lambda result: result[0] % 2 == 0),
    }
    for i, field in enumerate(found[len(found) // 2][0]):
        if literal(field):
            given = [pair for pair in found if pair[0][i] == field]
            asked[f"P(result[{i}] == {literal(field)})"] = sum(chance for _, chance in given)
            asked[f"E(result[0], given=result[{i}] == {literal(field)})"] = mean(lambda result: result[0], given)
    return asked


def questions_on_chain(plays, has_choices):
    chain = Chain(plays)
    value, variance = chain.mean_and_variance()
    if has_choices:  # values in floating point cannot tell which of two equal options is first
        return {"value": value}
    asked = {"value": value, "Var(result[0])": variance, "never": 0}
    example = next(node.result for steps in chain.steps for _, node in steps if node.result)
    for i, field in enumerate(example):
        if i and literal(field):
            asked[f"P(result[{i}] == {literal(field)})"] = chain.chance(lambda result, i=i, x=field: result[i] == x)
    return asked


def holds(printed, value):
    if isinstance(printed, str):
        return Fraction(printed) == value
    low, high = (float(end) if end.endswith("inf") else Fraction(end) for end in (printed["low"], printed["high"]))
    return low <= value <= high


class Refused(Exception):
    pass


class Case:
    def __init__(self, text, folder, program):
        self.text, self.folder, self.program = text, folder, program
        self.has_choices = bool(re.search(r"m(ax|in)imize\(", text))
        self.plays = Plays(text).play_all(MOST_PLAYS)
        (folder / "model.py").write_text(text)

    def run(self, command, *words):
        words = [self.program, command, "model.py", "--json", "--timeout", "60", *words]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
        self.last = " ".join(words[1:])
        assert done.returncode in (0, 1, 3), f"{self.last}: status {done.returncode}\n{done.stderr}"
        answer = json.loads(done.stdout)
        if error := answer.get("error"):
            assert "internal" not in error["message"], f"{self.last}: {error}"
            if raised := re.match(r"\w+Error|StopIteration", error["message"]):
                # An error in work that cannot matter is skipped, so the play may get to one that CPython never meets.
                assert self.plays.errors, f"{self.last}: CPython does not raise {error}"
            raise Refused("raises" if raised else "refused: " + re.sub(r"`.*?`|[\d,]+", "_", error["message"])[:70])
        return answer

    def ask(self, asked, *words):
        answer = self.run("solve", *words, *(f"--of={question}" for question in asked))
        for question, value in asked.items():
            printed = answer["quantities"][question]
            assert holds(printed, value), f"{self.last}: {question} is {value}, not {printed}"
        return answer

    def check_distribution(self, found):
        expected = collections.Counter()
        for result, chance in found:
            expected[show(result)] += chance
        answer = self.run("solve", "--exact")
        if answer["outcomes_of"] == "result":
            listed = {row["outcome"]: Fraction(row["probability"]) for row in answer["outcomes"]}
            assert listed == expected, f"{self.last}: the outcomes are {dict(expected)}, not {listed}"
        answer = self.run("simulate", "--plays", "2000")
        if answer["outcomes_of"] == "result":
            seen = {row["outcome"] for row in answer["outcomes"]}
            assert seen <= set(expected), f"{self.last}: {seen - set(expected)} cannot occur"

    def check(self, draws):
        if self.plays.errors:
            self.run("solve", "--max-states", "50k")
            return ["an error is skipped"]
        if not self.plays.count:
            return ["no play is accepted"]
        verdicts = ["agrees", *["with choices"] * self.has_choices, *["with a loop"] * has_loop(self.text)]
        if self.has_choices:
            keep_best_options(self.plays)
        if has_loop(self.text):
            asked = questions_on_chain(self.plays, self.has_choices)
        else:
            asked = questions_on_outcomes(found := outcomes(self.plays))
            # The oracle deals a stock only as far as it is read, and compares a random() even to print it. It has
            # its own branches for numpy's draws.
            asked |= {} if re.search(r"stock|print\(|rng|np\.random", self.text) else {"count(True)": self.plays.count}
            self.check_distribution(found)
        limit = ["--max-states", "3000" if has_loop(self.text) else "1M"]
        answer = self.ask(asked, *limit, "--explain", "--threads", "1")
        assert self.ask(asked, *limit, "--explain", "--threads", "2") == answer, "the threads change the answer"
        self.ask(asked, *limit, "--digits", "9")
        self.ask({"value": asked["value"]}, *limit)
        applied = {x["name"] for report in answer["explain"] for x in report["reductions"] if x["applied"]}
        for name in sorted(applied | {"merging", *draws.sample(REDUCTIONS, 2)}):
            try:
                self.ask(asked, *limit, "--without", name.replace(" ", "-"))
            except Refused as refusal:
                verdicts.append(f"without {name} {refusal}")
        return verdicts + [f"with {name}" for name in applied] + self.check_at_top_level(asked["value"], limit)

    def check_at_top_level(self, value, limit):
        """There, only the statements that the result depends on are run."""
        head, body = self.text.split("def game():\n")
        *steps, last = textwrap.dedent(body).splitlines()
        if any("return" in step for step in steps):
            return []
        (self.folder / "model.py").write_text("\n".join([head, *steps, "def game():", f"    {last}", ""]))
        try:
            self.ask({"value": value}, *limit)
        except Refused as refusal:
            return [f"at the top level {refusal}"]
        except AssertionError as failure:
            raise AssertionError(f"with the body at the top level, {failure}") from None
        return ["at the top level"]


def verdict_on(model, seed, folder, program):
    try:
        return ", ".join(Case(model.text(), folder, program).check(random.Random(seed)))
    except Refused as refusal:
        return str(refusal)
    except (OverflowError, TooLong, SyntaxError):
        return None


def failure_of(model, *rest):
    try:
        verdict_on(model, *rest)
    except AssertionError as failure:
        return str(failure)


def shrunk(model, *rest):
    while smaller := next((other for other in model.smaller() if failure_of(other, *rest)), None):
        model = smaller
    return model


def trial(seed, folder, program):
    draws = random.Random(seed)
    while True:
        model = grown(draws)
        try:
            if verdict := verdict_on(model, seed, folder, program):
                return verdict
        except AssertionError:
            model = shrunk(model, seed, folder, program)
            text = model.text().split("\n\n", 1)[1]
            raise AssertionError(f"{failure_of(model, seed, folder, program)}\n{text}") from None
