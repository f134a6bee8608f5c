"""The first seeds of each kind of random trial. campaign.py runs more."""

import pytest
from campaign import KINDS, PROGRAM, module_of

pytest.importorskip("numpy")


@pytest.mark.parametrize(
    ("kind", "seed"), [(kind, seed) for kind in KINDS for seed in range(module_of(kind).SEEDS_IN_CI)]
)
def test_trial(kind, seed, tmp_path):
    assert module_of(kind).trial(seed, tmp_path, PROGRAM)
