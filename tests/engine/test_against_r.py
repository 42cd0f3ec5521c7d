"""Keys on random data agree with R's own functions (oracle.R), all run in one R process."""

import json
import random
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from tests.engine.random_models import random_model, random_table
from tests.making import make

MODELS = range(200)
SAMPLES = range(40)
TOLERANCE = {"rel": 1e-7, "abs": 0}
# R's qtukey() stops at 4 decimals, and its ptukey() has 8.
LOOSER = {"tukey.lower": {"abs": 1e-4}, "tukey.upper": {"abs": 1e-4}, "tukey.p": {"abs": 1e-7}}
METHODS = {"tukey": "tukey", "none": "pooled-t", "bonferroni": "bonferroni", "holm": "holm"}


def random_samples(seed):
    rng = random.Random(seed)
    table = random_table(rng, rng.randint(60, 150), gaps=seed % 2, levels="abcdef"[: rng.randint(3, 6)])
    side = rng.choice(["two-sided", "less", "greater"])
    return table, side, rng.choice([0.8, 0.9, 0.95, 0.99]), rng.uniform(-1, 1), rng.uniform(0.3, 0.7)


@pytest.fixture(scope="module")
def from_r(rscript, tmp_path_factory):
    folder = tmp_path_factory.mktemp("oracle")
    lines = [Path(__file__).with_name("oracle.R").read_text(encoding="utf-8")]
    for seed in MODELS:
        table, formula, questions = random_model(seed)
        (folder / f"model{seed}.csv").write_text(table)
        new = "\n".join(",".join(each) for each in zip(*questions["one"]["at"].items(), strict=True))
        term, reduced = json.dumps(questions["type1"]["term"]), questions["nested"]["reduced"]
        lines.append(
            f'case <- "model{seed}"; d <- read.csv("model{seed}.csv")\n'
            f"regression({formula}, d, {term}, {reduced}, read.csv(text = {json.dumps(new)}))"
        )
    for seed in SAMPLES:
        table, side, *numbers = random_samples(seed)
        (folder / f"samples{seed}.csv").write_text(table)
        settings = ", ".join(map(json.dumps, [side.replace("-", "."), *numbers]))
        lines.append(f'case <- "samples{seed}"; samples(read.csv("samples{seed}.csv"), {settings})')
    (folder / "all.R").write_text("\n".join(lines))
    run = subprocess.run([rscript, "all.R"], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-2000:]
    results = defaultdict(dict)
    for case, name, *values in (line.split("\t") for line in run.stdout.splitlines()):
        results[case][name] = values
    return results


def differences(key, expected):
    wrong = {}
    for name, values in expected.items():
        if isinstance(found := key[name], list):
            # After a drop, R may spell an interaction in another order.
            ours = [set(each.split(":")) if isinstance(each, str) else {"-".join(each)} for each in found]
            is_right = ours == [set(each.split(":")) for each in values]
        else:
            is_right = [found] == pytest.approx(list(map(float, values)), **LOOSER.get(name, TOLERANCE))
        wrong |= {} if is_right else {name: (found, values)}
    return wrong


def test_random_models_agree_with_r(from_r, tmp_path):
    for seed in MODELS:
        table, formula, questions = random_model(seed)
        expected = {
            name: values for name, values in from_r[f"model{seed}"].items() if not name.startswith("table.")
        }
        names = from_r[f"model{seed}"]["table.names"]
        index = seed % len(names)
        questions["test"] = {"ask": "coefficient-test", "term": names[index]}
        questions["ends"] = {"ask": "coefficient-interval", "term": names[index]}
        for name in ("test.estimate", "test.se", "test.t", "test.p", "ends.lower", "ends.upper"):
            expected[name] = [from_r[f"model{seed}"][f"table.{name.partition('.')[2]}"][index]]
        key = make(tmp_path, questions, formula, table).key()
        estimates = list(map(float, from_r[f"model{seed}"]["table.estimate"]))
        assert list(key["line.equation"]) == names, (seed, formula)
        assert list(key["line.equation"].values()) == pytest.approx(estimates, **TOLERANCE), (seed, formula)
        assert differences(key, expected) == {}, (seed, formula)


def test_random_samples_agree_with_r(from_r, tmp_path):
    for seed in SAMPLES:
        table, side, level, against, share = random_samples(seed)
        sided, pair = {"alternative": side, "level": level}, {"groups": ["c", "a"]}
        two_t = {"ask": "t-test", "against": against, **pair, **sided}
        z = {"ask": "proportion-test", "success": "TRUE", **sided}
        questions = {
            "summary": {"ask": "group-summary", "group": "b"},
            "one_t": {"ask": "t-test", "model": "y ~ 1", "against": 20 + against, **sided},
            "welch": two_t,
            "pooled": {**two_t, "pooled": True},
            "one_z": {**z, "model": "flag ~ 1", "against": share},
            "two_z": {**z, "model": "flag ~ h"},
            "equal": {"ask": "chi-square", "model": "g ~ 1"},
            "shares": {"ask": "chi-square", "model": "k ~ 1", "shares": {"1": 3, "2": 4, "3": 5}},
            "linked": {"ask": "chi-square", "model": "g ~ k"},
            "two_by_two": {"ask": "chi-square", "model": "flag ~ h"},
            "checks": {"ask": "conditions", "parts": ["levene_p"]},
            **{
                id: {"ask": "pair", "method": method, "level": level, **pair}
                for id, method in METHODS.items()
            },
            **{f"all_{id}": {"ask": "pairs", "method": method} for id, method in METHODS.items()},
        }
        expected = from_r[f"samples{seed}"]
        assert {name.partition(".")[0] for name in expected} == set(questions)
        assert differences(make(tmp_path, questions, "y ~ g", table).key(), expected) == {}, seed
