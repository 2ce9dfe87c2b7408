from random import Random

from mizzle.effects import cumulus


def test_every_cloud_is_15_puffs_of_25_letters_inside_its_box():
    for seed in range(300):
        random = Random(seed)
        puffs = cumulus.puffs(random)
        letters = cumulus.letters(puffs, random)
        assert (len(puffs), len({(y, x) for y, x, _ in letters})) == (15, 375)
        assert all(0 < x < cumulus.WIDTH and 0 < y <= cumulus.BASE for y, x, _ in letters)
