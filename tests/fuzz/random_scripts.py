"""Random scripts with a loop of three trials, against every run of them in CPython.

`--trials` has so short a loop cut. Nothing that is printed stands for a limit, so each number must be its exact mean,
whether the loop is cut or not. Most of the statements are near misses, which carry something from pass to pass.
"""

import builtins
import collections
import json
import random
import re
import subprocess
import textwrap
from fractions import Fraction

import exact_python
from model_grammar import expand, names_in, options
from play_tree import TooLong, watch
from random_models import holds
from scripted_random import Script, ScriptedRandom

SEEDS_IN_CI = 40
MOST_RUNS = 1800

IMPORTS = """\
from collections import Counter, defaultdict
from random import choice, choices, randint, random, sample, shuffle
trials = 3
"""
DEFINITIONS = {
    "Player": """
        class Player:
            def __init__(self):
                self.score, self.hand = 0, []
            def win(self, by):
                self.score += by
            def deal(self):
                self.hand = [randint(0, 1)]
                return self.hand[0]""",
    "play": """
        def play():
            return 2 if random() < 1/3 else 0""",
    "bump": """
        def bump(items, place=0):
            items[place] += 1""",
    "remember": """
        def remember(item, seen=[]):
            seen.append(item)
            return seen[0]""",
    "dealer": """
        def dealer():
            while True:
                yield 0
                yield randint(0, 1)""",
}
STARTS = {
    "wins": "0 | 0 | 1",
    "total": "0 | 2 | 0.5 | randint(0, 1)",
    "x": "0 | 1 | randint(0, 1)",
    "pair": "[0, 0] | [0, 1]",
    "alias": "pair | pair[:]",
    "results": "[] | [] | [] | [1]",
    "slots": "[0] * trials | [0, 1, 0]",
    "counts": "Counter() | defaultdict(int) | {0: 0, 1: 0, 2: 0} | {} | Counter({1: 2})",
    "deck": "[0, 1] | [0, 0, 1] | [0, 1, 1, 2]",
    "same": "deck | deck[:]",
    "seen": "set() | {0}",
    "one": "Player()",
    "other": "Player() | one",
    "cards": "dealer() | iter([0, 1, 1, 0, 1, 0, 0])",
    "hands": "[]",
    "people": "[one, other] | [one, Player()]",
    "count": "lambda: wins | lambda: x | lambda: len(results)",
}
RULES = {
    "K": "0 | 1 | 1 | 2",
    "D": "randint(0, 1) | randint(0, 1) | choice([0, 0, 2]) | (random() < 1/3) | play() | choices([1, 2], [1, 2])[0]",
    "N": "wins | wins | total | pair[0] | pair[<D> % 2] | alias[1] | one.score | other.score",
    "I": """
        <D> | <D> | <D> | <D> | <K> | x | x | x | (<I> + <I>) | <I> * <I> | int(<B>) | deck[0] | deck[-1] | choice(deck)
        sum(deck[:2]) | sample(deck, 2)[0] | len(seen) | one.deal() | sum(one.hand) | <N> | i | len(results) | count()
        next(cards) | remember(<D>) | deck.pop() | slots[i] | slots[i - 1] | counts.get(1, 0) | sum(results)""",
    "B": "<I> == <K> | <I> > <K> | <D> | <D> | x | <I> in seen | not results | <I> in counts | <I> % 2",
    "S": """
        <N> += <I> | <N> += <I> | <N> += <D> | <N> -= <I> | wins = wins + <I> | total = <I> + total | x = <D> | x = <I>
        x = <D> | results.append(<I>) | results.append(<D>) | results += [<I>, <K>] | slots[i] = <I> | slots[i] += <D>
        counts[<D>] += 1 | counts[x] = counts.get(x, 0) + <I> | counts[<D>] += <I> | counts.update([<D>]) | bump(pair)
        if x in counts:`    counts[x] += 1`else:`    counts[x] = <K> | counts[x] = counts.setdefault(x, 0) + 1
        shuffle(deck) | shuffle(deck) | deck.sort() | deck.reverse() | deck = [0, 1, 1] | deck.append(deck.pop(0))
        x = deck.pop()`deck.append(x) | deck[0] = <D> | seen.clear() | seen = set() | seen.add(<D>) | one.win(<I>)
        one.hand.append(<D>) | one.hand.clear() | other = Player() | one, other = other, one | pair.reverse()
        wins, total = total, wins | <N> *= 2 | <N> = <I> | wins = max(wins, <I>) | total += wins | x = 1 - x
        results.sort() | results = results + [<D>] | results[-1:] = [<D>] | alias = [0, 0] | counts[<K>] = <I>
        pair = [0, 0] | pair = pair[:] | one = Player() | one.hand = [] | counts[<K>] | wins += hasattr(one, "luck")
        one.luck = <D> | hands.append(one.hand)`one.hand = []
        hands.append(<O>) | hands.append(<O>) | hands += [<O>] * 2 | choice(people).win(<K>)""",
    "O": "[<D>, <K>] | pair | choice([pair, [<K>]]) | deck[:2] | deck | one.hand + [<K>] | [<K>, choice(people)]",
    "U": """
        wins += h[0] | h[0] += 1 | h[0] = <K> | h.append(<K>) | h.reverse() | wins += len(h) | results.append(h[0])
        h[-1].win(1) | wins += h[-1].score | h[-1].hand.append(1) | wins += h is pair | pair[0] += h[0]""",
    "H": "if <B>: | if <B>: | if <B>: | for _ in range(2): | for x in deck[:2]: | for _ in range(<I> % 2):",
    "Q": """
        <N> | <N> | <N> | x | sum(results) | len(results) | results.count(<K>) | sum(r * r for r in results) | sum(pair)
        sum(1 for r in results if r > 0) | len([r for r in results if r]) | Counter(results)[1] | sum(slots) | slots[0]
        counts.get(<K>, 0) | sum(counts.values()) | sum(k * n for k, n in counts.items()) | deck[0] | sum(deck)
        len(counts) | (<K> in counts) | max(counts, default=0) | len(set(results)) | sum(list(counts)[:1])
        Counter(counts)[1] | dict(counts).get(0, 0) | isinstance(results, list) + x | len(counts.keys() & {0, 2})
        sum(h[0] for h in hands) | sum(len(h) for h in hands) | hands.count([0, 1]) | people[1].score + len(one.hand)
        len(alias) + len(pair) | len(same) + len(deck) | (alias is pair) + x | hasattr(one, "luck") + x
        len(seen) | count() | max(results + [0]) | sum(results[1:]) | sum(a * b for a, b in zip(results, slots))""",
    "R": """
        <Q> | <Q> | <Q> / trials | <Q> / trials | 100 * <Q> / trials | <Q> - 2 * <Q> | (<Q> + <Q>) / 2 | trials - <Q>
        <Q> * <Q> | abs(<Q> - 1) | <Q> > 1 | <Q> % 2 | min(<Q>, 2) | <Q> // 2 | 1 if <Q> else 0""",
    "L": """
        for i in range(trials):`<X> | for i in range(trials):`<X> | i = 0`while i < trials:`<X>`    i += 1
        for i in range(trials):`<X>`    if <B>:`        continue`    <N> += 1 | for i in range(trials - 1, -1, -1):`<X>
        i = -1`while i < trials - 1:`    i += 1`<X> | for i in range(trials):`<X>`    if <B>:`        break
        i = 0`results = [<I> for i in range(trials)]`for x in results:`<X>
        i = 0`for x in choices([0, 1], k=trials):`<X> | for _ in range(2):`    for i in range(trials):`<Y>""",
    "A": """
        <N> += <K> | total = wins | total += wins | <N> *= 2 | results.append(<K>) | results.sort() | wins += <D>
        for r in results:`    total += r | results = [r + 1 for r in results if r < 2] | x = sum(results)
        shuffle(deck) | for h in hands:`    <U> | for h in hands:`    <U>`    <U> | total += hands.count([0, 1])
        alias.append(1) | alias[0] += 1 | other.win(1) | same.append(0)
        for r in results:`    total += r and len(results)
        for _ in range(2):`    for h in hands:`        <U>`        <U>`    <N> += 1 | hands = [h for h in hands if h[0]]
        for i in range(trials):`    <N> += <D> | if wins > 1:`    total += 1 | total += sum(counts.values())""",
}


def script_from(parts):
    starts, loop, statements, afterwards, prints, is_in_function = parts
    turn = "\n".join(statements) or "pass"
    loop = loop.replace("{X}", textwrap.indent(turn, " " * 4)).replace("{Y}", textwrap.indent(turn, " " * 8))
    body = "\n".join([loop, *afterwards, *(f"print({number})" for number in prints)])
    used = names_in(body)
    for name in reversed(starts):
        used |= names_in(starts[name]) if name in used else set()
    body = "\n".join([*(f"{name} = {start}" for name, start in starts.items() if name in used), body])
    definitions = [textwrap.dedent(text).strip() for name, text in DEFINITIONS.items() if name in used]
    if is_in_function:
        body = f"def main():\n{textwrap.indent(body, '    ')}\nmain()"
    return "\n".join([IMPORTS, *definitions, body, ""])


def random_parts(draws):
    """Raises IndexError where a hole has no template left."""
    chosen = {"wins", "x", *draws.sample(sorted(STARTS), draws.randint(1, 4))}
    chosen |= {"hands", "pair", "people", "one"} if draws.random() < 0.3 else set()
    share = draws.choice([0.3, 0.6])

    def allowed(text):
        return [template for template in options(text) if not (names_in(template) & set(STARTS)) - chosen]

    rules = {hole: [x for x in allowed(text) if len(x) < 4 or draws.random() < share] for hole, text in RULES.items()}
    rules |= {"X": ["{X}"], "Y": ["{Y}"]}

    def some(template, least, most):
        return [expand(template, rules, draws) for _ in range(draws.randint(least, most))]

    statements = [
        line if draws.random() < 0.7 else f"{expand('<H>', rules, draws)}\n{textwrap.indent(line, '    ')}"
        for line in some("<S>", 1, 4)
    ]
    afterwards = (1, 3) if "hands" in chosen else (0, 1)
    statements += some("hands.append(<O>)", 1, 1) if "hands" in chosen else []
    starts = {name: draws.choice(options(ways)) for name, ways in STARTS.items()}
    return starts, some("<L>", 1, 1)[0], statements, some("<A>", *afterwards), some("<R>", 3, 5), draws.random() < 0.3


def printed_means(text):
    """For each line with a `print`. None if a run raises, or if there are too many."""
    script, code = Script(), exact_python.compile_text(text, "script.py")
    modules = {**exact_python.MODULES, "random": ScriptedRandom(script)}
    lines = [number for number, line in enumerate(text.splitlines(), 1) if "print(" in line]
    means = collections.Counter()
    for _ in range(MOST_RUNS):
        shown = []
        own = {"__import__": lambda name, *args: modules.get(name) or __import__(name, *args), "print": shown.append}
        try:
            with watch(0.05):
                exec(code, {"__name__": "__main__", "__builtins__": {**vars(builtins), **exact_python.BUILTINS, **own}})
        except (AttributeError, LookupError, StopIteration, TooLong, TypeError, ValueError):
            return None
        for line, number in zip(lines, shown, strict=True):
            means[line] += script.probability * Fraction(number)
        if script.probability < Fraction(1, 50 * MOST_RUNS):
            return None
        if not script.advance():
            return means
    return None


def verdict_on(text, folder, program):
    means = printed_means(text)
    if means is None:
        return None
    (folder / "script.py").write_text(text)
    words = [program, "solve", "script.py:__main__", "--trials", "trials", "--json", "--timeout", "60"]
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    assert done.returncode in (0, 1, 2, 3), f"status {done.returncode}\n{done.stderr}"
    answer = json.loads(done.stdout)
    messages = [answer["error"]["message"]] if "error" in answer else answer["warnings"]
    assert not [text for text in messages if re.search(r"internal|\wError|StopIteration", text)], messages
    if "error" in answer:
        return "refused: " + re.sub(r"`.*?`|[\d,]+", "_", messages[0])[:70]
    for row in answer.get("prints", []):
        mean, printed = means[row["line"]], row["numbers"][0]["mean"]
        assert holds(printed, mean), f"line {row['line']} has the mean {mean}, not {printed}"
    if not answer.get("prints"):
        return None
    return "agrees, " + ("with a cut" if answer.get("cut_loops") else "with no cut")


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
    while True:
        try:
            parts = random_parts(draws)
        except IndexError:
            continue
        try:
            if verdict := verdict_on(script_from(parts), folder, program):
                return verdict
        except AssertionError:
            while fewer := next((other for other in smaller(parts) if failure_of(other, folder, program)), None):
                parts = fewer
            raise AssertionError(f"{failure_of(parts, folder, program)}\n{script_from(parts)}") from None
