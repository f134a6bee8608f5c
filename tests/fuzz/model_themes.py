"""Templates for arrays, and for the reductions that a mixed model seldom reaches, since most other lines undo them.

A theme says how its variables start, and has its own templates for some holes. A few of its lines undo the reduction,
so that the way back is tried too.
"""

import dataclasses


@dataclasses.dataclass(frozen=True)
class Theme:
    starts: dict
    rules: dict
    most_plays: int = 2500
    may_choose: bool = False


REPEATS = Theme(
    {
        "a": "<D>",
        "b": "<D> | a",
        "days": "[] | [<D>, <D>] | [<D> for _ in range(3)] | [<D> for _ in range(4)] | choices(range(1, 8), k=4)",
        "ys": "days | [] | days[:]",
        "s": "set() | set() | set(days)",
        "d": "{} | defaultdict(int)",
        "cnt": "Counter() | Counter(days) | Counter(<D> for _ in range(3))",
    },
    {
        "D": """
            randint(1, 7) | randint(1, 7) | randrange(7) + 1 | choice(range(1, 8)) | randrange(7, 0, -1) | randrange(7)
            choice([1, 2, 3, 4, 5, 6, 7]) | choice([1, 2, 3, 4, 5, 6, 9])""",
        "N": "a | b | <D> | <D> | <L>[0] | <L>[-1] | <L>[1] | a + 1",
        "L": "days | days | ys | sorted(days) | days[1:] | (days + ys) | [a, b, <D>]",
        "I": """
            <K> | <K> | int(<B>) | (<I> + <I>) | len(set(<L>)) | <L>.count(<N>) | len(s) | len(d) | len(cnt) | cnt[<N>]
            max(cnt.values()) | max(Counter(<L>).values()) | cnt.most_common(1)[0][1] | d.get(<N>, 0) | sum(d.values())
            sum(n > 1 for n in cnt.values()) | sum(n * n for _, n in cnt.items()) | len(Counter(<L>)) | len(<L>)
            sum(x == y for x, y in combinations(<L>, 2)) | sum(x == y for x, y in zip(<L>, <L>[1:])) | <L>.index(<N>)
            sorted(cnt.values())[0] | next(iter(cnt.values())) | list(d.values())[-1] | len(list(groupby(<L>)))
            sum(x in s for x in <L>) | len(s & set(<L>)) | <L>.count(3) | cnt.most_common()[-1][1] | <N> % 2""",
        "B": """
            <N> == <N> | <N> != <N> | <N> in <L> | <N> in s | <N> in d | <N> in cnt | <N> not in d.keys() | <N> == 0
            len(set(<L>)) < len(<L>) | <I> <C> <K> | 2 in cnt.values() | not <B> | (<B> or <B>) | bool(s) | not d
            any(<L>.count(x) > 1 for x in <L>) | <L> == <L> | (a, b) == (<N>, <N>) | s == set(<L>) | <N> == 7
            any(x == y for x, y in combinations(<L>, 2)) | <N> is None | <N> < <N> | random() < <P>""",
        "V": "<I> | <B> | t | sorted(cnt.values()) | list(d.values())",
        "S": """
            days.append(<N>) | days.append(<D>) | ys.append(<N>) | s.add(<N>) | s.add(<D>) | s.discard(<N>) | a = <N>
            s.update(<L>) | s = s.copy() | s = set(<L>) | cnt[<N>] += 1 | cnt[<D>] += 1 | cnt.update(<L>) | b = <N>
            d[<N>] = <I> | d.setdefault(<N>, <I>) | d[a] = d.get(a, 0) + 1 | del d[<N>] | d = d.copy() | cnt[<N>] -= 1
            cnt = Counter(<L>) | days.sort() | days.sort(reverse=True) | ys = sorted(days) | days.pop() | days.reverse()
            days.remove(<N>) | days[0] = <N> | t += <B> | t += <B> | t += <I> | t = 1 | observe(<B>) | shuffle(days)
            for x in <L>:`    if days.count(x) > 1:`        t = 1
            for i in range(len(days)):`    for j in range(i):`        if days[i] == days[j]:`            t = 1
            for i, x in enumerate(days):`    if x in days[i + 1:]:`        t = 1""",
        "H": "if <B>: | if <B>: | for a in <L>: | for i in range(2): | for b in s: | for b in list(cnt):",
    },
    most_plays=17000,
)

LISTS_IN_ORDER = Theme(
    {
        "a": "0 | <K>",
        "b": "0 | <D>",
        "flips": """
            [<D> for _ in range(8)] | [<D> for _ in range(10)] | choices([0, 1], [1, 2], k=9) | choices([0, 1], k=11)
            [1] + [<D> for _ in range(8)] | []`for _ in range(9):`    flips.append(<D>)
            []`for _ in range(8):`    if random() < <P>:`        flips.append(1)`    else:`        flips.append(0)""",
        "ys": "flips | flips[:] | flips[1:] | []",
        "w": '"".join("HT"[x] for x in flips) | "".join(["HT"[x] for x in flips]) | "".join(choices("HT", k=8))',
    },
    {
        "D": "randint(0, 1) | choice([0, 1]) | (1 if random() < <P> else 0) | random() < <P> | getrandbits(1)",
        "N": "a | b",
        "L": "flips | flips | flips | ys",
        "I": """
            <K> | a | b | <L>[0] | <L>[-1] | <L>[a] | <L>[3] | <L>[a - 1] | int(<B>) | (<I> + <I>) | sum(<L>) | len(<L>)
            sum(<L>[a:a + 3]) | <L>.count(1) | sum(x != y for x, y in zip(<L>, <L>[1:])) | len(list(groupby(<L>)))
            max(len(list(run)) for _, run in groupby(<L>)) | max(accumulate(2 * x - 1 for x in <L>)) | w.count("H")
            sum(<L>[i] > <L>[i - 2] for i in range(2, 7)) | max(sum(<L>[i:i + 3]) for i in range(6)) | w.count("HH")
            len(list(takewhile(bool, <L>))) | w.find("HT") | sum(i * x for i, x in enumerate(<L>)) | max(<L>[2:6])""",
        "B": """
            <I> <C> <K> | <I> <C> <I> | <L>[a] == <L>[a - 1] | <L>[a:a + 2] == [1, 0] | all(<L>[a:a + 3]) | not <B>
            any(<L>[i:i + 3] == [1, 1, 0] for i in range(6)) | 1 in <L>[a:a + 2] | "HHT" in w | w.endswith("TH")
            (<B> and <B>) | w[a] == "H" | b == 1 | <L>[:4] == <L>[4:8] | w.startswith("H")""",
        "V": "<I> | <B> | t | <L>[-2:] | w[-2:]",
        "S": """
            t += <I> | t += <B> | t += <B> | t = max(t, b) | b = b + 1 if <B> else 0 | b = <I> % 3 | <L>[a] = <I> % 2
            flips[a], flips[a - 1] = flips[a - 1], flips[a] | ys = flips[a:] | ys = flips[::-1] | del flips[0]
            flips.append(<D>) | flips.pop() | ys = sorted(flips) | ys = [1 - x for x in flips] | observe(<B>)""",
        "H": """
            for a in <L>: | for a in range(len(flips)): | for a in range(1, 8): | for a in range(7, -1, -1): | if <B>:
            for a, b in enumerate(<L>): | for a, b in zip(<L>, <L>[1:]): | for a in range(0, 8, 2):
            for a in range(6):""",
    },
)

HISTORIES = Theme(
    {
        "a": "0",
        "log": "[] | [0, 1] | [<D>, <D>, <D>]",
        "ys": "log | [2]",
        "w": '"" | "HT" | choice("HT") + "é"',
        "o": "Box(0, [1]) | Box(0, log)",
    },
    {
        "D": "randint(0, 1) | randrange(3) | choice([True, 1, 0]) | (1 if random() < <P> else 2) | a % 2",
        "N": "a",
        "L": "log | log | log | ys | o.items",
        "I": """
            <K> | <L>[-1] | <L>[-2] | sum(<L>[-3:]) | len(<L>) | <L>.count(<K>) | <L>.count(<D>) | len(set(<L>))
            len(w)
            w.count("H") | w.count("HH") | int(<B>) | (<I> + <I>) | max(set(<L>)) | len(w[-3:]) | len(<L>[-4:-1])""",
        "B": """
            <I> <C> <K> | <I> <C> <I> | <K> in <L> | <D> in <L> | <L>[-2:] == [<K>, <K>] | bool(<L>) | not w
            "HTH" in w
            "HH" in w | "éT" in w | w.endswith("HT") | w.endswith(("TT", "HHT")) | w[-3:] == "HHT" | w[-2:] != "TT"
            w[-1:] == w[-2:-1] | (<B> or <B>) | not <B> | <L>[-1:] == <L>[-2:-1] | "" in w | log is ys
            <I> % 2 == 0""",
        "V": "<I> | <B> | t | <L>[-2:] | w[-2:] | sorted(set(<L>))",
        "S": """
            <L>.append(<D>) | <L>.append(<D>) | log += [<D>] | log = log + [<D>] | <L>.extend((<D>, <K>)) | ys = log
            w += choice("HT") | w += choice("HT") | w = w + choice(["H", "TH", "é", ""]) | w += "HT"[<I> % 2] | w = ""
            log = [] | log, ys = ys, log | ys = log + [0] | t += <B> | t += <B> | t += <I> | log.pop() | a += 1
            for _ in range(4):`    log.append(<D>)`    t += <B>
            for _ in range(5):`    w += choice("HT")`    t += <B>""",
        "H": "for a in range(3): | for a in range(4): | for _ in range(6): | if <B>: | while len(log) < 5 and <B>:",
    },
)

POOLS = Theme(
    {
        "a": "0 | <D> | sum(<D> for _ in range(3))",
        "b": "1 | <D> + <D> | sum(<D> for _ in range(3))",
        "xs": """
            [<D> for _ in range(3)] | [<D> for _ in range(5)] | choices([0, 1, 3], k=7) | [<D>, <D>, <D>, <K>]
            [<D> + <D> for _ in range(3)] | sorted(<D> for _ in range(4)) | [<D> > 1 for _ in range(5)]""",
        "ys": "xs | xs[:] | xs[1:] | sorted(xs) | [<D> for _ in range(3)] | [-x for x in xs] | [x + 1 for x in xs]",
        "s": "set() | set(xs) | {<D> for _ in range(4)}",
        "cnt": "Counter(xs) | Counter(<D> for _ in range(4))",
    },
    {
        "D": """
            randint(1, 3) | randint(1, 3) | randint(0, 1) | choice([1, 1, 4]) | choices([-1, 2], [1, 2])[0] | reroll(1)
            randint(1, 4) | 2 * randint(0, 2) | -randint(1, 3)""",
        "N": "a | b",
        "L": "xs | xs | xs | ys | ys | (xs + ys) | sorted(xs) | sorted(ys, reverse=True)[:2] | sorted(xs)[1:] | xs[:2]",
        "I": """
            <K> | a | b | (<I> + <I>) | (<I> - <I>) | <I> * <K> | -<I> | sum(<L>) | sum(<L>) | max(<L>) | min(<L>) | <D>
            <L>[0] | <L>[-1] | <L>.count(<K>) | <L>.count(max(<L>)) | len(set(<L>)) | len(s) | len(cnt) | cnt[<K>]
            sum(heapq.nlargest(2, <L>)) | sum(heapq.nsmallest(2, iter(<L>))) | sum(x > <K> for x in <L>) | max(a, b)
            sum(x > y for x, y in zip(<L>, <L>)) | max(cnt.values()) | cnt.most_common(1)[0][1] | choice(<L>) | abs(<I>)
            sorted(<L>, key=lambda x: -x)[1] | max(x + <D> for x in <L>[:2]) | sum(x % 2 for x in <L>) | <I> % 3
            min(<I>, <I>, <I>, <I>, <I>) | sum(sorted(cnt.values())[-2:]) | <L>.index(min(<L>)) | int(<B>)""",
        "B": """
            <I> <C> <I> | <I> <C> <K> | a <C> b | sum(<L>) <C> sum(<L>) | <K> in <L> | <I> in <L> | <L> == <L>
            <K> in s
            all(x <C> <K> for x in <L>) | any(<L>) | (<B> and <B>) | 2 in cnt.values() | <L> < <L>""",
        "V": "<I> | <I> | <B> | t | sorted(<L>) | sorted(s) | sorted(cnt.values())",
        "S": """
            t += <I> | t += <I> | t += <B> | t -= <I> | <N> += <I> | <N> += <D> | <N> = <I> | a, b = b, a | xs.sort()
            xs.remove(min(xs)) | xs.remove(max(xs)) | ys.remove(min(ys)) | ys.sort(reverse=True) | xs.append(<D>)
            xs.pop() | xs.pop(0) | xs[0] = <D> | xs[-1] += <I> | xs = sorted(xs)[1:] + [<D>] | ys = xs + [a]
            s.add(<D>)
            s.add(<I>) | s.update(<L>) | cnt[<D>] += 1 | cnt.update(<L>) | xs = [max(x, 2) for x in xs] | shuffle(xs)
            xs = [x if x > 1 else <D> for x in xs] | observe(<B>) | t += maximize([<I>, <I>]) | b = minimize(<L>)""",
        "H": "if <B>: | if <B>: | for a in <L>: | for _ in range(2): | for a, b in zip(<L>, <L>):",
    },
    may_choose=True,
)

ARRAYS = Theme(
    {
        "a": "0 | <K> | <D>",
        "xs": "[<D>, <K>, <D>] | [0, 1, 2] | [True, 0, <D>]",
        "arr": """
            np.array([<D>, <K>, <D>]) | np.arange(3) | np.zeros(3, dtype=int) | np.random.randint(3, size=3)
            rng.integers(1, 2, 3, endpoint=True) | rng.permutation(3) | np.random.choice([0, 1, 1, 3], 3, replace=False)
            np.array(xs) | rng.binomial(1, <P>, 3) | rng.multinomial(2, [0.5, 0.25, 0.25]) | np.full(3, <D>)
            np.random.choice([-1, 1], size=3) | np.array([0, 1, 1])`rng.shuffle(arr)""",
        "part": """
            arr | arr[:] | arr[::-1] | arr[1:] | arr.copy() | arr[[2, 0, 0]] | np.asarray(arr) | arr + 0 | np.sort(arr)
            np.flip(arr) | arr.ravel() | arr.flatten() | arr.astype(int) | np.ones_like(arr) | arr[::2]""",
        "mask": "arr > <K> | rng.random(3) < <P> | np.zeros(3, bool) | np.array([True, <D> == 1, False])",
        "real": "np.zeros(3) | arr / 2 | np.array([0.5, 1, <D>]) | arr.astype(float) | np.linspace(0, 1, 3)",
    },
    {
        "D": """
            randint(0, 1) | randint(1, 3) | np.random.randint(2) | rng.integers(-1, 2) | rng.choice([0, 0, 2])
            np.random.choice(3, p=[0.5, 0, 0.5]) | rng.binomial(2, <P>) | rng.hypergeometric(2, 1, 2)
            int(rng.random() * 3) | rng.integers(2, size=2).sum() | np.random.randint(3, size=2).max()""",
        "N": "a | arr[<Z>] | arr[-1] | part[<Z>] | part[-1] | real[<Z>] | mask[<Z>] | xs[<Z>]",
        "L": "arr | arr | arr | part | part | real | mask",
        "F": "mask | mask | (<L> <C> <K>) | (<L> <C> <L>) | (rng.random(3) < <P>) | ~mask | np.isin(<L>, [0, 2])",
        "J": "<F> | <F> | 1: | :2 | ::-1 | ::2 | : | [0, 0] | [<Z>, 2] | <F>.nonzero() | np.arange(2)",
        "E": """
            <L> | <L> | <L> | <L> | <F> | <L>[<J>] | <L>[<J>] | (<E> + <E>) | (<E> - <E>) | (<E> * <E>) | (<E> + <I>)
            (<I> - <E>) | (<E> * <K>) | (<E> / 2) | (<E> // 2) | (<E> % 2) | (<E> ** 2) | (<F> & <F>) | (<F> ^ <F>)
            (-<E>) | abs(<E>) | np.where(<F>, <E>, <I>) | np.where(<F>, <I>, <K>) | np.maximum(<E>, <I>) | np.sign(<E>)
            np.minimum(<E>, <E>) | np.clip(<E>, 1, 2) | np.round(<E>) | np.floor(<E>) | <E>.astype(int) | np.sort(<E>)
            <E>.astype(bool) | <E>.cumsum() | np.cumprod(<E>) | np.diff(<E>) | np.unique(<E>) | np.roll(<E>, <I>)
            np.bincount(<E>, minlength=3) | np.argsort(<E>, kind="stable") | np.flatnonzero(<E>) | np.append(<E>, <I>)
            np.concatenate([<E>, <E>]) | np.delete(<E>, <Z>) | np.insert(<E>, 1, <I>) | np.repeat(<E>, 2) | np.array(xs)
            np.unique(<E>, return_counts=True)[1] | np.setdiff1d(<E>, <E>) | np.intersect1d(<E>, <E>) | (<E> + xs)
            np.logical_or(<E>, <F>) | np.array([<I>, <I>, <I>]) | np.full(3, <I>) | rng.integers(2, size=3)
            rng.permutation(<E>) | rng.choice(<E>, 2, replace=False) | rng.integers(0, <L> + 1) | np.zeros_like(<E>)
            np.array([x + <D> for x in <L>]) | np.searchsorted([0, 2], <E>) | deepcopy(<L>) | np.arange(<I>)""",
        "I": """
            <K> | <K> | <D> | <D> | <M> | <N> | <N> | <N> | (<I> + <I>) | (<I> - <I>) | <I> * <I> | (<I> % 3) | int(<B>)
            <E>[0] | <E>[-1] | <E>.sum() | <E>.sum() | sum(<E>) | np.prod(<E>) | <E>.max() | min(<E>) | np.ptp(<E>)
            <E>.argmax() | np.argmin(<E>) | np.count_nonzero(<E>) | len(<E>) | <E>.size | np.dot(<E>, <E>) | abs(<I>)
            np.median(<E>) | np.quantile(<E>, 0.25) | len(np.unique(<E>)) | len(set(<E>)) | <E>.tolist().count(<K>)
            rng.choice(<E>) | choice(<E>) | max(Counter(<E>).values()) | statistics.mode(<E>) | sorted(<E>)[-1]
            statistics.median_high(<E>) | np.sort(<E>)[-2:].sum() | max(<I>, <I>) | (<I> if <B> else <I>) | int(<I>)
            sum(x > y for x, y in zip(<E>, <E>)) | <L>.item(0) | np.maximum(<I>, <I>) | round(<I>) | <B>
            <E>.sum().item() | <L>[0].astype(int) | max(accumulate(<E>)) | reduce(lambda x, y: x + y, <E>)""",
        "M": "maximize([0, 1]) | minimize([0, 1]) | maximize(<L>) | minimize([<I>, <I>]) | <L>[maximize([0, 1])]",
        "B": """
            (<I> <C> <I>) | (<I> <C> <K>) | <F>.any() | <F>.all() | any(<E>) | np.all(<E>) | (<I> in <E>) | (not <B>)
            (<B> and <B>) | np.array_equal(<E>, <E>) | (<L> is <L>) | (<E>.mean() <C> <K>) | (rng.random() < <P>)
            (<E>.tolist() == xs) | (<B> & <B>)""",
        "V": "<I> | <B> | t | <E> | <E> | <L> | xs | <E>.mean() | np.var(<E>) | np.average(<L>, weights=[1, 2, 3])",
        "S": """
            <N> = <I> | <N> = <I> | <N> += <I> | <N> += <D> | <N> -= <I> | <N>, <N> = <N>, <N> | t += <I> | t += <I>
            t += <B> | <L>[<J>] = <I> | <L>[<J>] = <E> | <L>[<J>] += <I> | <L>[<J>] *= 2 | <L> += <E> | <L> -= <I>
            <L> *= <K> | <L> //= 2 | <L> %= 2 | real /= 2 | mask ^= <F> | mask = <F> | <L> = <E> | part = <L>[<J>]
            arr, part = part, arr | <L>.sort() | <L>[1:].sort() | <L>.fill(<I>) | rng.shuffle(<L>) | shuffle(<L>)
            np.random.shuffle(<L>[1:]) | xs = <E>.tolist() | xs = list(<E>) | xs += list(<E>) | a, *xs = <E>
            <L>[<F>] = rng.integers(2) | arr[mask] = rng.integers(3, size=mask.sum()) | observe(<B>)
            print(<E>, <I>)""",
        "H": """
            if <B>: | if <B>: | for i in range(2): | for a in <L>: | for a in <E>: | for i, a in enumerate(<L>):
            for a in reversed(<L>):""",
    },
    may_choose=True,
)

THEMES = [REPEATS, LISTS_IN_ORDER, HISTORIES, POOLS, ARRAYS, ARRAYS]
