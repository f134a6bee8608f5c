"""Random scripts with a loop of three trials. Most of the statements are near misses, which carry something over."""

import textwrap

from model_grammar import DEFINITIONS as OF_MODELS
from model_grammar import expand, names_in, options

IMPORTS = """\
from collections import Counter, defaultdict
from random import choice, choices, randint, random, sample, shuffle
trials = 3
"""
DEFINITIONS = {
    **{name: OF_MODELS[name] for name in ("np", "rng", "statistics")},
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
    "last": "0 | None | [0]",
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
        next(cards) | remember(<D>) | deck.pop() | slots[i] | slots[i - 1] | counts.get(1, 0) | sum(results)
        isinstance(last, Player) | (last is None) | (last == [0])""",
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
        hands.append(<O>) | hands.append(<O>) | hands += [<O>] * 2 | choice(people).win(<K>)
        last = <O> | last = <I> | last = Player()""",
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
        len(seen) | count() | max(results + [0]) | sum(results[1:]) | sum(a * b for a, b in zip(results, slots))
        statistics.median(slots) | statistics.mode(results + [0])
        isinstance(last, Player) + x | isinstance(last, list) + x | len(last) | max(counts) + min(counts)
        sum(list(counts.values())[:1])""",
    "R": """
        <Q> | <Q> | <Q> / trials | <Q> / trials | 100 * <Q> / trials | <Q> - 2 * <Q> | (<Q> + <Q>) / 2 | trials - <Q>
        <Q> * <Q> | abs(<Q> - 1) | <Q> > 1 | <Q> % 2 | min(<Q>, 2) | <Q> // 2 | 1 if <Q> else 0
        statistics.mean(slots)""",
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

# Arrays with an item or a row for each trial. These rules take the place of those above.
ARRAY_STARTS = {
    "rolls": """
        np.random.randint(2, size=trials) | rng.integers(1, 4, trials) | rng.binomial(2, 0.5, size=trials)
        np.random.choice([-1, 2], trials, p=[0.25, 0.75]) | np.array([<D> for _ in range(trials)])
        rng.choice(3, trials, replace=False)
        rng.integers(0, [1, 2, 3], size=trials) | rng.integers(2, size=trials) + rng.integers(2, size=trials)""",
    "coins": "rng.random(trials) < 0.25 | rng.integers(2, size=trials) == 1 | rolls > 1 | np.zeros(trials, bool)",
    "table": """
        rng.integers(2, size=(trials, 2)) | np.random.choice([0, 3], (trials, 2)) | rng.random((trials, 2)) < 0.25
        np.array([[<D>, <K>] for _ in range(trials)]) | rng.binomial(1, [0.5, 0.25], size=(trials, 2))""",
    "cells": "np.zeros(trials) | np.zeros(trials, dtype=int) | np.ones(trials, bool) | np.arange(trials)",
    "copied": "cells | cells[:] | cells.copy() | rolls | rolls[::-1] | np.asarray(rolls) | rolls + 0 | table[:, 0]",
    "bins": "np.zeros(3, int) | np.array([0, 1, 1]) | np.zeros(3)",
}
ARRAY_RULES = {
    "D": "randint(0, 1) | np.random.randint(2) | rng.choice([0, 0, 2]) | (rng.random() < 0.25) | rng.integers(2)",
    "N": "wins | wins | total | bins[0] | bins[<D> % 2]",
    "W": "rolls | rolls | coins | cells | cells | copied",
    "F": "coins | (<W> > <K>) | (<W> == <W>) | (<E> == <K>) | ~coins | <T>.any(axis=1) | np.isin(<W>, [0, 2])",
    "T": """
        table | table | table | (table > 0) | (table + <K>) | np.sort(table) | table.cumsum(axis=1) | table[:, :1]
        table[:, ::-1] | (table * [1, 2]) | (table - table[:, ::-1]) | np.where(table, 2, -1)
        table[table[:, 0] > 0]""",
    "E": """
        <W> | <W> | <W> | <W> | <F> | <F> | (<E> + <E>) | (<E> * <E>) | (<K> - <E>) | (<E> / 2) | (<E> // 2) | (<E> % 2)
        (<F> & <F>) | (<F> ^ <F>) | <E>[<F>] | np.where(<F>, <E>, <K>) | np.maximum(<E>, <E>) | np.clip(<E>, 0, 1)
        abs(<E>) | <E>.astype(int) | <E>.astype(bool) | <E>.copy() | (<E> + x) | (<E> + <D>) | (<E> + [0, 1, 2])
        np.array(results) | np.array(results) | np.array(results, int) | np.array([r + <D> for r in <W>]) | <W>[1:]
        <T>.sum(axis=1) | <T>.max(axis=1) | <T>[:, 0] | <T>[:, -1] | np.argmax(<T>, axis=1) | np.sort(<E>) | <W>[::-1]
        <E>.cumsum() | np.diff(<E>) | rng.integers(2, size=trials) | rng.integers(<W> + 1) | rng.permutation(<W>)
        rng.integers(2, size=len(<E>)) | np.zeros_like(<W>) | np.full(trials, <D>) | bins[<W>] | np.ones(trials)""",
    "I": """
        <D> | <D> | <D> | <K> | x | x | x | (<I> + <I>) | <I> * <I> | int(<B>) | i | <N> | <W>[i] | <W>[i] | <W>[i - 1]
        table[i].sum() | table[i][0] | bins[0] | bins.sum() | rng.choice(bins) | <I> / 2 | rng.integers(2, size=2).max()
        <W>.sum() | len(<W>)""",
    "B": "<I> == <K> | <I> > <K> | <D> | x | <I> in bins | <I> % 2",
    "S": """
        <N> += <I> | <N> += <I> | <N> += <D> | x = <D> | x = <I> | results.append(<I>) | results.append(<I>)
        cells[i] = <I> | cells[i] = <I> | cells[i] += <I> | <W>[i] = <I> | bins += <I> | bins[:] = 0 | rng.shuffle(bins)
        bins = np.zeros(3) | bins.sort() | results.extend(rng.integers(2, size=2)) | counts[<I>] += 1 | cells += <D>
        bins += rng.multinomial(1, [0.5, 0.5, 0]) | results = np.append(results, <I>)""",
    "H": "if <B>: | if <B>: | for _ in range(2): | for x in bins[:2]:",
    "Q": """
        <N> | x | <E>.sum() | <E>.sum() | <E>.sum() | sum(<E>) | np.sum(<E>) | np.count_nonzero(<E>) | len(<E>)
        <E>.size | <T>.sum() | <E>.tolist().count(<K>) | Counter(<E>)[1] | <W>[0]
        sum(r > 0 for r in <E>) | sum(a * b for a, b in zip(<E>, <E>)) | np.dot(<W>, <W>) | <W>.max() | <F>.any()
        np.bincount(<W>, minlength=2)[1] | np.median(<W>) | np.sum(results) | bins.sum()
        sum(row[0] for row in <T>) | <T>.sum(axis=0)[0] | len(<T>) | counts.get(1, 0) | (<W> is <W>) + x""",
    "R": """
        <Q> | <Q> | <Q> | <Q> / trials | <Q> - 2 * <Q> | (<Q> + <Q>) / 2 | <Q> * <Q> | abs(<Q> - 1) | <Q> > 1
        <W>.mean() | np.mean(<F>) | table.mean() - <Q> | statistics.fmean(<W>)""",
    "L": """
        for i in range(trials):`<X> | for i in range(trials):`<X> | i = 0`for x in <E>:`<X> | i = 0 | i = 0
        for i, x in enumerate(<W>):`<X> | i = 0`for row in <T>:`    x = row[0]`<X> | for i in range(len(<W>)):`<X>
        i = 0`for x, y in zip(<W>, <W>):`    x = x * y`<X> | i = 0`for row in <T>:`    row[0] = <D>""",
    "A": """
        <N> += <K> | <W> = <E> | <W> = <E> | <W> += <E> | <W> *= 2 | <W>[<F>] = <K> | <W>[0] = 2 | <W>.sort() | x = <D>
        table = <T> | table.sort() | results = <E>.tolist() | results = list(<E>) | results = np.array(results)
        for r in <E>:`    total += r | for row in <T>:`    row += 1 | for row in table:`    rng.shuffle(row)
        rng.shuffle(<W>) | coins = <F> | x = <E>.sum()""",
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


def random_parts(draws, has_arrays):
    """Raises IndexError where a hole has no template left."""
    if has_arrays:
        chosen = {"wins", "x", draws.choice(["rolls", "coins", "table", "cells"])}
        chosen |= set(draws.sample([*ARRAY_STARTS, "results", "counts", "total"], draws.randint(1, 3)))
    else:
        chosen = {"wins", "x", *draws.sample(sorted(STARTS), draws.randint(1, 4))}
        chosen |= {"hands", "pair", "people", "one"} if draws.random() < 0.3 else set()
    ways_to_start, texts = STARTS | ARRAY_STARTS, RULES | (ARRAY_RULES if has_arrays else {})
    share = draws.choice([0.3, 0.6])

    def allowed(text):
        return [template for template in options(text) if not (names_in(template) & set(ways_to_start)) - chosen]

    rules = {hole: [x for x in allowed(text) if len(x) < 4 or draws.random() < share] for hole, text in texts.items()}
    rules |= {"X": ["{X}"], "Y": ["{Y}"]}

    def some(template, least, most):
        return [expand(template, rules, draws) for _ in range(draws.randint(least, most))]

    statements = [
        line if draws.random() < 0.7 else f"{expand('<H>', rules, draws)}\n{textwrap.indent(line, '    ')}"
        for line in some("<S>", 1, 4)
    ]
    afterwards = (1, 3) if "hands" in chosen else (0, 1 + has_arrays)
    statements += some("hands.append(<O>)", 1, 1) if "hands" in chosen else []
    starts = {name: expand(draws.choice(options(ways)), rules, draws) for name, ways in ways_to_start.items()}
    return (
        starts,
        some("<L>", 1, 1)[0],
        statements,
        some("<A>", *afterwards),
        some("<R>", 2, 5 - 2 * has_arrays),
        draws.random() < 0.3,
    )
