"""The rules of Invaders, with no browser. A bot plays it to keep the difficulty honest."""

from random import Random
from statistics import median

import pytest

from gallery.scenes.invaders.rules import DIVE_SPEED, EDGE, FAR, SHIP_SPEED, Game, Invader, Missile
from gallery.scenes.invaders.waves import COMET, HAIL, JELLY, STORM, SWIFT, Wave


def started(seed=1):
    game = Game(seed)
    game.press()
    game.shots.clear()
    return game


def shoot(game, kind, armour=1):
    target = Invader(kind, 0, 10, armour)
    game.invaders.append(target)
    game.shots.append(Missile(0, 9, 0, 44))
    game.advance(0.02)
    return target


def bomb(game):
    game.bombs.append(Missile(game.ship, 1, 0, -10))
    game.advance(0.05)


def risk(game, goal, lag):
    """How many bombs and divers would meet a ship that set off for `goal` in `lag` seconds."""
    threats = [(each.x, each.vx, -each.depth / each.speed) for each in game.bombs]
    threats += [(each.x, each.vx, each.depth / DIVE_SPEED) for each in game.invaders if each.diving]
    meetings = 0
    for x, vx, due in threats:
        reach = SHIP_SPEED * max(due - lag + 0.05, 0)
        ship = game.ship + max(-reach, min(goal - game.ship, reach))
        meetings += -0.1 < due < 0.9 and abs(x + vx * due - ship) < 3
    return meetings


def play(seed, glance, *, dodges=True):
    """A bot that looks up every `glance` seconds, with an unsteady hand."""
    game, hand = started(seed), Random(seed)
    game.firing = True
    while game.state == "playing" and game.time < 600:
        prey = min(game.invaders, key=lambda each: each.depth + abs(each.x - game.ship))
        goal = prey.x
        if dodges:
            places = range(-EDGE, EDGE + 1)
            goal = min(places, key=lambda x: abs(x - prey.x) + 50 * risk(game, x, glance / 2))
        game.advance(glance / 2)
        game.goal = goal + hand.gauss(0, 0.5)
        game.advance(glance / 2)
    return game


def test_nothing_attacks_until_the_first_press():
    game = Game(1)
    game.advance(90)
    assert (game.state, game.lives, game.bombs) == ("ready", 3, [])
    assert all(abs(each.x) < EDGE + 0.1 and each.depth > 20 for each in game.invaders)


def test_a_seeded_game_is_the_same_at_every_frame_rate():
    def outcome(fps, seed=3):
        game = started(seed)
        game.firing, game.goal = True, 4
        for _ in range(15 * fps):
            game.advance(1 / fps)
        return game.score, game.lives, [(each.x, each.depth) for each in game.invaders + game.bombs]

    assert outcome(30) == outcome(60) == outcome(120) == outcome(144) != outcome(60, seed=4)


def test_the_ship_stays_on_the_field_and_tapping_fires_no_faster_than_holding():
    game = started()
    game.goal = 1000
    game.advance(0.5)
    for _ in range(20):
        game.press()
        game.advance(0.01)
    assert (game.ship, len(game.shots)) == (EDGE, 1)


def test_quick_kills_multiply_the_points_until_the_chain_is_broken():
    game = started()
    for _ in range(4):
        shoot(game, JELLY)
    assert (game.score, game.bonus) == (10 + 10 + 10 + 20, 2)
    game.advance(1.6)
    assert game.bonus == 1


def test_hail_takes_two_hits():
    game = started()
    stone = shoot(game, HAIL, HAIL.armour)
    assert (stone in game.invaders, game.score) == (True, 0)
    game.shots.append(Missile(0, 9, 0, 44))
    game.advance(0.02)
    assert (stone in game.invaders, game.score) == (False, 30)


def test_a_comets_gift_triples_the_shots_and_a_storm_gives_a_ship():
    game = started()
    shoot(game, COMET)
    game.advance(0.9)
    game.press()
    assert len(game.shots) == 3
    shoot(game, STORM)
    assert game.lives == 4


def test_a_bomb_costs_one_ship_and_the_next_is_shielded_for_a_while():
    game = started()
    bomb(game)
    assert (game.lives, game.wrecked) == (2, True)
    game.advance(1.5)
    bomb(game)
    assert (game.lives, game.wrecked) == (2, False)


def test_a_landing_costs_one_ship_and_throws_the_formation_back():
    game = started()
    game.wave.bomb_speed = 0.001
    while game.lives == 3:
        game.advance(0.1)
    assert game.blasts[-1].words == "They landed"
    game.advance(3)
    assert game.lives == 2
    assert min(each.depth for each in game.invaders) > 8


def test_a_trigger_held_through_the_end_does_not_start_the_next_game():
    game = started()
    game.lives, game.score, game.firing = 1, 50, True
    bomb(game)
    game.advance(3)
    game.press()
    assert (game.state, game.score) == ("over", 50)
    game.firing = False
    game.advance(1)
    game.press()
    assert (game.state, game.score, game.lives, game.wave.number) == ("playing", 0, 3, 1)


def test_a_cleared_wave_brings_a_different_one_whose_swifts_dive():
    game = started()
    game.invaders.clear()
    game.advance(0.1)
    assert (game.wave.number, game.between_waves) == (2, True)
    assert min(each.depth for each in game.invaders) > FAR
    game.advance(3.5)
    assert [each.kind for each in game.invaders if each.diving] == [SWIFT]
    assert len({tuple(Wave(number).places) for number in range(1, 6)}) == 5


@pytest.mark.parametrize(
    ("glance", "dodges", "fewest", "most"), [(0.6, False, 2, 5), (0.25, True, 6, 20)]
)
def test_a_beginner_clears_a_wave_skill_goes_further_and_every_game_ends(
    glance, dodges, fewest, most
):
    games = [play(seed, glance, dodges=dodges) for seed in range(5)]
    assert {game.state for game in games} == {"over"}
    assert fewest <= median(game.wave.number for game in games) <= most
