"""Exact numbers and the built-ins on them."""

import math
from fractions import Fraction

EDGES = [0, 1, -1, 7, -7, 2**31, 2**62 - 1, 2**62, -(2**62), -(2**62) - 1, 2**63, -(2**64), 10**25 + 3]
MIXED = [0, 1, -3, True, 1 / 2, -7 / 3, 22 / 7, 10**20 / 3]


def check_sums_at_the_edges_of_a_word():
    return [(a + b, a - b, a * b, a < b, a == b) for a in EDGES for b in EDGES]


def check_division_at_the_edges_of_a_word():
    return [(a / b, a // b, a % b, divmod(a, b)) for a in EDGES for b in EDGES if b]


def check_bits_at_the_edges_of_a_word():
    return [(a & b, a | b, a ^ b) for a in EDGES for b in EDGES]


def check_shifts():
    return [(a << n, a >> n) for a in EDGES for n in (0, 1, 31, 61, 62, 63, 64, 200)], 0 << 10**30, -5 >> 10**30


def check_unary():
    return [(-a, +a, ~a, abs(a), not a, a.bit_length(), a.bit_count()) for a in [*EDGES, True, False]]


def check_fractions():
    return [(a + b, a - b, a * b, a <= b, b and (a / b, a // b, a % b)) for a in MIXED for b in MIXED]


def check_decimals_are_exact():
    return 0.1 + 0.2 == 0.3, 0.1 * 3, 1e-3, 1.5e3, 1_000.25, 0.1234567890123456789012, sum([0.1] * 10)


def check_whole_fractions_are_ints():
    return "abc"[4 / 2], [0] * (6 / 2), list(range(1.5 * 2)), (8 / 2) << 1, isinstance(3 / 3, int)


def check_bools():
    both = [False, True]
    return [(a & b, a | b, a ^ b, a + b, a * b, a**b, a << b, a & 1) for a in both for b in both]


def check_powers():
    return [a**n for a in [*MIXED, 2, -2, 2**31] if a for n in (0, 1, 2, 3, -1, -3, 62, 63)], 0**0, 0**5


def check_powers_of_units():
    return [pow(a, n, 5) for a in (0, 1, -1) for n in (10**30, 10**30 + 1)], 1**10**30, (-1) ** (10**30 + 1)


def check_rational_roots():
    return 4**0.5, 8 ** (1 / 3), 8 ** (-2 / 3), (9 / 4) ** 1.5, 1 ** (1 / 7), 0 ** (1 / 3), pow(16, 0.25)


def check_modular_powers():
    return [pow(a, n, m) for a in (3, -4, 10**20 + 1) for n in (0, 5, -1, -2, 10**20) for m in (1, 7, -7, 2**89 - 1)]


def check_long_modular_power():
    return pow(3, 7**900, 5**900 + 2) % 10**9, pow(base=2, exp=-(7**900), mod=5**900) % 10**9


def check_rounding():
    halves = [round(n / 2) for n in range(-7, 8)]
    return halves, [round(x, n) for x in (2.675, -0.125, 1 / 3, 1250, 1350, True) for n in (None, 0, 2, -2, -50)]


def check_truncation():
    return [(int(x), math.floor(x), math.ceil(x), math.trunc(x), float(x), bool(x)) for x in MIXED]


def check_radixes():
    return [(bin(a), oct(a), hex(a)) for a in [*EDGES, True]]


def check_int_of_text():
    plain = [int(text) for text in ("0", " -12 ", "+7", "1_000", "007", "\n9\t", "٤٢", "1" * 30)]
    based = [("ff", 16), ("0xFF", 16), ("0b_101", 0), ("-0o17", 0), ("z", 36), ("0b1", 16), ("00", 0), ("12", 0)]
    return plain, [int(text, base) for text, base in based], int("11", base=2), int()


def check_float_of_text():
    texts = ("1.5", " -.25 ", "3.", "1e3", "1E-2", "1_0.2_5", "inf", "-Infinity", "+0", "0e999")
    return [float(text) for text in texts], float()


def check_fraction_constructor():
    texts = [Fraction(text) for text in ("3/4", " -6/8 ", "1.25", "2e-2", "7", "+1/2")]
    numbers = Fraction(), Fraction(3), Fraction(2, -4), Fraction(1 / 2, 3), Fraction(0.1), Fraction(True)
    return texts, numbers, Fraction(numerator=4, denominator=6), Fraction(1, 3) + 1 / 6


def check_fraction_methods():
    x = 3.141592653589793
    limits = [(sign * x).limit_denominator(n) for sign in (1, -1) for n in (1, 2, 7, 56, 57, 100, 113, 30000)]
    return limits, x.limit_denominator(), (3 / 4).as_integer_ratio(), (5).as_integer_ratio(), (1 / 2).is_integer()


def check_parts_of_numbers():
    return [(x.numerator, x.denominator, x.conjugate()) for x in MIXED]


def check_equal_numbers_are_one_key():
    table = {1: "a", 1 / 2: "b", 2**70: "c", -(2**62): "d"}
    return table[True], table[2 / 2], table[0.5], table[2**71 / 2], table[-(2**63) // 2], len({0, False, 0.0})


def check_infinity():
    inf = math.inf
    order = [(x < inf, x > -inf, x == inf) for x in [*MIXED, 10**400, inf, -inf]]
    sums = inf + 1, 1 - inf, inf + inf, -2 * inf, inf * inf, inf / -3, abs(-inf), inf**2, (-inf) ** 3, 2**inf
    return order, sums, 3 / inf == 0, 0.5**inf == 0, min(inf, 3), max(-inf, 1 / 2), inf == float("inf")


def raises_division_by_zero():
    return 1 / 0


def raises_floor_division_by_zero():
    return 1.5 // 0


def raises_modulo_by_zero():
    return 10**30 % False


def raises_divmod_by_zero():
    return divmod(1, 0)


def raises_zero_to_a_negative_power():
    return 0**-1


def raises_zero_denominator():
    return Fraction(1, 0)


def raises_negative_shift():
    return 1 << -1


def raises_shift_of_a_fraction():
    return 0.5 << 1


def raises_inverted_fraction():
    return ~0.5


def raises_no_inverse():
    return pow(2, -1, 4)


def raises_int_of_a_decimal():
    return int("1.5")


def raises_int_with_stray_underscore():
    return int("1__0")


def raises_int_with_leading_zero():
    return int("010", 0)


def raises_int_of_nothing():
    return int("")


def raises_int_of_none():
    return int(None)


def raises_int_of_infinity():
    return int(math.inf)


def raises_float_of_a_ratio():
    return float("1/2")


def raises_fraction_of_a_word():
    return Fraction("half")


def raises_abs_of_text():
    return abs("1")


def raises_round_of_text():
    return round("1")


def raises_bin_of_a_fraction():
    return bin(0.5)


def refused_tower_of_powers():
    """bits"""
    return 7**7**7**7


def refused_huge_shift():
    """bits"""
    return 1 << 10**13


def refused_huge_exponent_in_text():
    """bits"""
    return float("1e99999999999")


def refused_huge_number_of_places():
    """bits"""
    return round(1 / 3, 10**12)


def refused_irrational_power():
    """isqrt"""
    return 2**0.5


def refused_complex_power():
    """complex"""
    return (-8) ** (1 / 3)


def refused_difference_of_infinities():
    """not a number"""
    return math.inf - math.inf


def refused_zero_times_infinity():
    """not a number"""
    return 0 * math.inf


def refused_nan():
    """not a number"""
    return float("nan")


def doubles_mix_with_exact_numbers():
    x = 2**0.5
    return x, x + 1, 1 / 3 - x, x * 3, 2 / x, x % 1, -x % 1, x**3, 3**x, -x, abs(-x), x * 1e20, x / 1e7


def doubles_compare_and_round():
    x = 2**0.5
    return 1.41 < x < 1.42, x == 1, int(-x), round(x), math.ceil(x), f"{x:.3f} {x:10.2e} {x:+} {x:.3}", "%g" % x


def refused_a_member_that_python_has():
    """`to_bytes` of a 'int' is not supported"""
    return hasattr(3, "to_bytes")
