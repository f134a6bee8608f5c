"""Makes CPython follow the model language's exceptions to Python: exact numbers and sorted sets."""

import ast
import decimal
import math
import operator
import types
from fractions import Fraction


class Player:
    def __init__(self, name, side):
        self.name, self.side = name, side

    def __index__(self):
        return self.side

    def __repr__(self):
        return self.name

    def __format__(self, spec):
        return format(self.name, spec)


def players(first, second):
    a, b = Player(first, 0), Player(second, 1)
    a.other, b.other = b, a
    return a, b


def settle(value):
    """A whole fraction is an int, and a double that is a simple fraction but for rounding is that fraction."""
    if type(value) is tuple:
        return tuple(settle(item) for item in value)
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else Exact(value)
    if isinstance(value, float) and abs(value) < 2**53:
        simple = Fraction(value).limit_denominator(10_000)
        return settle(simple) if math.isclose(simple, value, rel_tol=1e-15) else value
    return value


class Exact(Fraction):
    """A fraction whose arithmetic settles."""

    def __repr__(self):
        return Fraction.__str__(self)

    def __format__(self, spec):
        if spec.endswith(("f", "%")) and float(self) != self:
            with decimal.localcontext(decimal.Context(prec=200)):
                return format(decimal.Decimal(self.numerator) / self.denominator, spec)
        if "." in spec or spec.endswith(tuple("eEfFgG%d")):
            return format(float(self), spec)
        return format(str(self), spec if any(align in spec for align in "<>^") else ">" + spec)

    def __round__(self, places=None):
        return settle(round(Fraction(self), places))

    def limit_denominator(self, max_denominator=1_000_000):
        return settle(Fraction(self).limit_denominator(max_denominator))

    def is_integer(self):
        return self.denominator == 1


def _settling(function, reflected=False):
    def method(self, *others):
        if not all(isinstance(other, (int, float, Fraction)) for other in others):
            return NotImplemented
        operands = [x if isinstance(x, float) else Fraction(x) for x in (self, *others)]
        return settle(function(*(reversed(operands) if reflected else operands)))

    return method


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "divmod"):
    _function = getattr(operator, _name, divmod)
    setattr(Exact, f"__{_name}__", _settling(_function))
    setattr(Exact, f"__r{_name}__", _settling(_function, reflected=True))
for _name in ("neg", "pos", "abs"):
    setattr(Exact, f"__{_name}__", _settling(getattr(operator, _name)))


def lift(value):
    """The right side of `/` or `**`, made to give an exact result."""
    return Exact(value) if isinstance(value, int) else value


def _constructor(make):
    """A stand-in for `float` or `Fraction`, which are one kind of number."""

    class Kind(type):
        def __call__(cls, *args, **kwargs):
            return make(*args, **kwargs)

        def __instancecheck__(cls, value):
            return isinstance(value, (Exact, float))

    return Kind("float", (), {})


def _float(value=0):
    if isinstance(value, str):
        return settle(Fraction(decimal.Decimal(value))) if math.isfinite(float(value)) else float(value)
    if value is None or isinstance(value, (list, tuple, dict)):
        raise TypeError("float() argument must be a string or a real number")
    return +value


def _pow(base, exp, mod=None):
    return base ** lift(exp) if mod is None else pow(base, exp, mod)


def set_order(value):
    if isinstance(value, Player):
        return 3, value.side
    if isinstance(value, tuple):
        return 4, [set_order(item) for item in value]
    if isinstance(value, frozenset):
        return 5, sorted(set_order(item) for item in value)
    return (0,) if value is None else (2, value) if isinstance(value, str) else (1, value)


def _sorted_kind(base):
    class Kind(type):
        def __instancecheck__(cls, value):
            return isinstance(value, base)

    class Sorted(base, metaclass=Kind):
        def __iter__(self):
            # CPython's own iterator goes along, to complain if the set changes size.
            own = base.__iter__(self)
            return map(operator.itemgetter(1), zip(own, sorted(base.__iter__(self), key=set_order)))

        def __repr__(self):
            members = "{" + ", ".join(map(repr, self)) + "}" if self else ""
            return members if members and base is set else f"{base.__name__}({members})"

    def keeping_order(name):
        def method(self, *others):
            result = getattr(base, name)(self, *others)
            return Sorted(result) if type(result) is base else result

        return method

    def pop(self):
        if not self:
            raise KeyError("pop from an empty set")
        first = next(iter(self))
        self.remove(first)
        return first

    operators = [f"__{side}{name}__" for name in ("or", "and", "sub", "xor") for side in ("", "r")]
    for name in (*operators, "union", "intersection", "difference", "symmetric_difference", "copy"):
        setattr(Sorted, name, keeping_order(name))
    if base is set:
        Sorted.pop = pop
    return Sorted


SortedSet = _sorted_kind(set)

BUILTINS = {
    "float": _constructor(_float),
    "pow": _pow,
    "set": SortedSet,
    "frozenset": _sorted_kind(frozenset),
    "print": lambda *args, **kwargs: None,
    "_literal": _float,
    "_lift": lift,
    "_set": SortedSet,
}


def _settled(value):
    return (lambda *args, **kwargs: settle(value(*args, **kwargs))) if callable(value) else value


MODULES = {
    "math": types.SimpleNamespace(**{name: _settled(value) for name, value in vars(math).items() if name[0] != "_"}),
    "fractions": types.SimpleNamespace(Fraction=_constructor(_settled(Fraction))),
}


class SortSets(ast.NodeTransformer):
    @staticmethod
    def call(name, argument, place):
        return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [argument], []), place)

    def visit_Set(self, node):
        return self.call("_set", self.generic_visit(node), node)

    visit_SetComp = visit_Set


class Rewrite(SortSets):
    def __init__(self, source):
        self.lines = source.encode().splitlines()

    def visit_Constant(self, node):
        if not isinstance(node.value, float):
            return node
        # Inside an f-string, older Pythons give positions that are not the literal's own.
        text = self.lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode(errors="replace")
        try:
            text = text if float(text) == node.value else repr(node.value)
        except ValueError:
            text = repr(node.value)
        return self.call("_literal", ast.Constant(text), node)

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, (ast.Div, ast.Pow)):
            node.right = self.call("_lift", node.right, node.right)
        return node

    def visit_AugAssign(self, node):
        self.generic_visit(node)
        if isinstance(node.op, (ast.Div, ast.Pow)):
            node.value = self.call("_lift", node.value, node.value)
        return node


def compile_text(source, name, in_doubles=False):
    rewrite = SortSets() if in_doubles else Rewrite(source)
    return compile(ast.fix_missing_locations(rewrite.visit(ast.parse(source))), name, "exec")


def compile_exactly(path):
    return compile_text(path.read_text(encoding="utf-8"), str(path))
