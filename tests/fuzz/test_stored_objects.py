"""An object that a pass stores, and also leaves under a name, is one object after the loop."""

import pytest
from campaign import PROGRAM, module_of

pytest.importorskip("numpy")
scripts = module_of("scripts")

SCRIPT = """\
from random import choice, randint, shuffle
trials = 3
class Player:
    def __init__(self):
        self.hand = [0, 1]
one, hand, hands = Player(), [0, 1], []
def deal():
    global one, hand
    {renewal}
    return {name}
{loop}
{use}
"""
LOOPS = [
    "for _ in range(trials):\n    hands.append(choice([deal(), [1, 1]]))",
    "hands = [choice([deal(), [1, 1]]) for _ in range(trials)]",
]
USES = [
    "{name}[0] += 2\nprint(sum(h[0] for h in hands))",
    "{name}.append(0)\nprint(sum(len(h) for h in hands))",
    "print(sum(h is {name} for h in hands))",
    "for h in hands:\n    h.append(1)\nprint(len({name}))",
]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize(
    ("name", "renewal"),
    [
        ("hand", "hand = hand[:]"),
        ("hand", "shuffle(hand)"),
        ("hand", "shuffle(hand); hand = hand[:]"),
        ("one.hand", "one.hand = [0, 1]"),
        ("one.hand", "one = Player()"),
    ],
)
def test_the_mean_is_that_of_every_run(tmp_path, name, renewal, loop, use):
    text = SCRIPT.format(name=name, renewal=renewal, loop=loop, use=use.format(name=name))
    (tmp_path / "script.py").write_text(text)
    assert scripts.check(scripts.printed_laws(text), tmp_path, PROGRAM, "--trials", "trials").startswith("agrees")
