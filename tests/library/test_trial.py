"""The sniffer's trial, on made-up frame times."""

import random
from itertools import pairwise
from math import inf

import pytest

from mizzle.render.trial import WINDOW, Trial


def play(trial, costs, loads, noise=0.0):
    chance, choices = random.Random(1), []
    for load in loads:
        hiccup = 0.2 if chance.random() < noise else 0
        trial.frame(costs[trial.choice] + hiccup, load)
        choices.append(trial.choice)
    return choices


def switches(choices):
    return sum(a != b for a, b in pairwise(choices))


def test_a_scene_within_budget_is_left_alone_despite_hiccups():
    assert set(play(Trial([inf] * 2), (1 / 60, 1 / 120), [500] * 2000, noise=0.03)) == {0}


@pytest.mark.parametrize("noise", [0, 0.05])
def test_the_faster_path_stays(noise):
    choices = play(Trial([inf] * 2), (1 / 20, 1 / 40), [500] * 2000, noise)
    assert (switches(choices), choices[-1]) == (3, 1)


@pytest.mark.parametrize(
    ("costs", "winner"), [((40, 25, 35), 1), ((40, 30, 22), 2), ((30, 50, 29), 0)]
)
def test_the_fastest_of_three_stays(costs, winner):
    assert play(Trial([inf] * 3), [each / 1000 for each in costs], [500] * 300)[-1] == winner


def test_a_busy_spell_starts_no_trial_at_a_load_that_has_run_well():
    trial = Trial([inf] * 2)
    play(trial, (1 / 60, 1 / 60), [500] * 100)
    assert set(play(trial, (1 / 25, 1 / 40), [500] * 100)) == {0}
    assert play(trial, (1 / 25, 1 / 40), [500] * 100)[-1] == 1


def test_a_much_slower_path_is_dropped_within_a_few_frames():
    assert 0 < sum(play(Trial([inf] * 2), (1 / 40, 1 / 12), [500] * 2000)) <= 5


def test_a_screen_capped_at_30_hz_does_not_flap():
    choices = play(Trial([inf] * 2), (1 / 30, 1 / 30), [500, 490, 510] * 5000)
    assert (switches(choices), choices[-1]) == (2, 0)


def test_no_trial_starts_while_the_load_is_growing_but_a_new_load_gets_one():
    trial = Trial([inf] * 2)
    assert set(play(trial, (1 / 30, 1 / 30), range(1, 1500, 10))) == {0}
    assert switches(play(trial, (1 / 30, 1 / 30), [1500] * 200)) == 2
    assert play(trial, (1 / 10, 1 / 20), [6000] * 200)[-1] == 1


def test_a_rival_does_not_win_because_the_holder_was_timed_in_a_busy_spell():
    trial = Trial([inf] * 2)
    play(trial, (1 / 15, 1 / 15), [500] * WINDOW)
    choices = play(trial, (1 / 40, 1 / 30), [500] * 500)
    assert (choices[0], choices[-1]) == (1, 0)


def test_a_path_is_not_tried_past_its_limit():
    trial = Trial([inf, inf, 1000])
    assert set(play(trial, (1 / 20, 1 / 20, 1 / 40), [5000] * 200)) == {0, 1}
    assert play(trial, (1 / 20, 1 / 20, 1 / 40), [900] * 200)[-1] == 2


def test_a_slightly_slower_path_gets_less_than_half_a_window():
    assert 0 < sum(play(Trial([inf] * 2), (1 / 30, 1 / 26), [500] * 500)) < WINDOW / 2
