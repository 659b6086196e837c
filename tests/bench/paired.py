"""Comparing loads on a machine whose speed drifts: in short turns, and round by round."""

import random
import statistics
import tempfile
from contextlib import contextmanager
from math import comb
from pathlib import Path

from tests.support.node import Node
from tests.support.postgres import fresh_database
from tests.support.release import unpack


def source_of(commit, directory):
    """The environment in which `kiltis` is that commit's, on this checkout's libraries."""
    unpack(commit, directory)
    return {"PYTHONPATH": ":".join(str(Path(directory, part)) for part in ("domain", "infra", "service"))}


@contextmanager
def default_node(server, commit=None):
    with tempfile.TemporaryDirectory() as keys, tempfile.TemporaryDirectory() as source:
        env = source_of(commit, source) if commit else {}
        with fresh_database(server) as url, Node(keys, url, env=env) as node:
            yield node


def in_turns(contenders, rounds, seconds):
    """Each contender's results by round, after one to warm up. Each round has an order of its own."""
    results, chance = {name: [] for name in contenders}, random.Random(0)
    for _ in range(1 + rounds):
        for name in chance.sample(list(contenders), len(contenders)):
            results[name].append(contenders[name](seconds))
    return {name: each[1:] for name, each in results.items()}


def ratio(ours, theirs, column):
    """The median of the rounds' ratios, with the sign test's interval of at least 95%."""
    ratios = sorted(one[column] / other[column] for one, other in zip(ours, theirs, strict=True))
    count = len(ratios)
    outside = max(k for k in range(count) if sum(comb(count, i) for i in range(k + 1)) / 2**count <= 0.025)
    return statistics.median(ratios), ratios[outside], ratios[-1 - outside]
