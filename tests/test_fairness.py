from benchmarks.fairness import measure


def test_a_short_simulation_meets_the_targets():
    found = measure(40)
    assert found.careful_lost.hits == 0
    assert found.mistakes_named.share > 0.95
    assert found.measurements_credited.share < 0.015 and found.p_values_credited.share < 0.02
    assert found.random_named.share < 0.01
    assert found.invented_earned.share < 1 / 3
