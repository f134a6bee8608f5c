"""The methods of strings."""

from random import choice

TEXTS = ["", " ", "a", "banana", "  two  words\t\n", "a,b,,c,", "ñandú y ñu", "aaaa", "ΟΔΟΣ Σ", "x\u2003y\xa0"]
NEEDLES = ["", "a", "an", "aa", ",", "ñ", "zz"]
BOUNDS = [None, 0, 2, -2, 6, 7, 100, -100]


def check_finding():
    return [(s.find(t), s.rfind(t), s.count(t), s.startswith(t), s.endswith(t)) for s in TEXTS for t in NEEDLES]


def check_finding_within_bounds():
    return [
        (s.find(t, i, j), s.rfind(t, i, j), s.count(t, i, j), s.startswith(t, i, j), s.endswith(t, i, j))
        for s, t in [("banana", "an"), ("banana", ""), ("ñañañu", "ña")]
        for i in BOUNDS
        for j in BOUNDS
    ]


def check_finding_a_long_needle():
    text, needle = "ab" * 40 + "c" + "ab" * 40, "ab" * 10
    return text.find(needle + "c"), text.rfind(needle), text.count(needle), text.find(needle + "d"), text.index("c")


def check_several_affixes():
    return "hello".startswith(("x", "he")), "hello".endswith(("x", "y")), "hello".startswith(())


def check_removing_affixes():
    return repr([(s.removeprefix(t), s.removesuffix(t)) for s in TEXTS for t in NEEDLES])


def check_stripping():
    return repr([(s.strip(t), s.lstrip(t), s.rstrip(t)) for s in TEXTS for t in (None, "", "ab", "uñ ", ",")])


def check_splitting():
    separators = [None, *NEEDLES[1:]]
    return repr([(s.split(t, n), s.rsplit(t, n)) for s in TEXTS for t in separators for n in (-1, 0, 1, 2)])


def check_splitting_with_keywords():
    return repr(("a b c".split(maxsplit=1), "a-b".split(sep="-"), "a b".split()))


def check_lines():
    texts = ["", "\n", "a\nb", "a\r\nb\r", "a\n\nb\n", "a\x0bb\x0cc\x1cd\x85e\u2028f\x1fg"]
    return repr([(s.splitlines(), s.splitlines(keepends=True)) for s in texts])


def check_partition():
    return repr([(s.partition(t), s.rpartition(t)) for s in TEXTS for t in NEEDLES[1:]])


def check_replacing():
    return repr([s.replace(t, u, n) for s in TEXTS for t in NEEDLES for u in ("", "é!") for n in (-1, 0, 2)])


def check_padding():
    texts = ["", "a", "ab", "-1", "+ñ"]
    return repr([(s.center(n), s.ljust(n, "."), s.rjust(n, "·"), s.zfill(n)) for s in texts for n in range(-1, 7)])


def check_tabs():
    return repr([s.expandtabs(n) for s in ("a\tb", "\t\tñ\tc\nd\te") for n in (0, 1, 4)] + ["a\tb".expandtabs()])


def check_case():
    texts = [*TEXTS, "hello wORLD", "it's 2nd-best", "Straße", "ǆungla ǅ", "İstanbul", "ﬁn", "ΑΣ.Σ", "ŉ ᾳ ᾲ ᾈ", "ⓐⅷª"]
    return repr([(s.lower(), s.upper(), s.title(), s.capitalize(), s.swapcase(), s.casefold()) for s in texts])


def check_classes():
    texts = [*TEXTS, "A", "Ab Cd", "AB1", "ab1", "12", "٤", "²", "½", "Ⅷ", "_x1", "1x", "\x1c", "\x7f", "ǅa", "A b"]
    return [
        (s.isalpha(), s.isalnum(), s.isdecimal(), s.isdigit(), s.isnumeric(), s.isspace())
        + (s.islower(), s.isupper(), s.istitle(), s.isascii(), s.isprintable(), s.isidentifier())
        for s in texts
    ]


def check_case_of_the_first_thousand_characters():
    return ascii([(c.lower(), c.upper(), c.title(), c.isalpha(), c.isspace()) for c in map(chr, range(1000))])


def check_joining():
    return "-".join("abc"), "".join([]), ", ".join({"k": 1, "l": 2}), "+".join(str(n) for n in range(3))


def check_joining_draws():
    return "".join(choice("HT") for _ in range(3)).replace("HT", "x").title()


def check_translation():
    table = str.maketrans("abñ", "xyz", "n")
    return "banañ".translate(table), table, "abc".translate(str.maketrans({"a": "AA", 98: None, "c": 100}))


def check_code_points():
    return [ord(c) for c in "a\0é€😀"], [chr(n) for n in (65, 233, 8364, 128512)], len("é€😀"), "é€😀"[1:]


def check_methods_as_values():
    shout = "abc".upper
    return shout(), sorted(["b", "A", "c"], key=str.lower), list(map(str.strip, [" a ", "b "]))


def raises_substring_not_found():
    return "abc".index("d")


def raises_empty_separator():
    return "abc".split("")


def raises_joining_numbers():
    return ",".join([1, 2])


def raises_finding_a_number():
    return "abc".find(1)


def raises_long_fill():
    return "a".center(5, "xy")


def raises_ord_of_two_characters():
    return ord("ab")


def raises_chr_out_of_range():
    return chr(0x110000)


def raises_method_on_the_wrong_type():
    return str.upper(1)


def refused_huge_padding():
    """string"""
    return "a".ljust(10**12)


def refused_huge_replacement():
    """string"""
    return ("a" * 10**5).replace("a", "b" * 10**5)


def refused_surrogate():
    """surrogate"""
    return chr(0xD800)


def refused_encode():
    """`encode` of a 'str' is not supported"""
    return hasattr("a", "encode")
