"""How a game of Invaders looks: its creatures, the camera, and the sparks."""

from math import asin, atan, cos, degrees, sin, tau

from gallery.scenes.invaders.rules import BLAST_SECONDS, EDGE, FAR, Game, Invader
from gallery.scenes.invaders.waves import HAIL, STORM
from mizzle import View
from mizzle.space import Camera, Grid, Mesh

INK, LAMP, ALARM, FLOOR = "#f3eee2", "#e9c37f", "#ff7a6b", "#566aa8"
BLUE, LILAC, MINT = "#a9c8ff", "#e2b8ff", "#9ff0d2"

Points = list[tuple[float, float]]
Point = tuple[float, float, float]

# The right half of each outline, from the bottom up.
JELLY = [(0, -0.45), (1.35, -0.45), (1.25, 0.5), (0.7, 1.15), (0, 1.3)]
SWIFT = [(0, -1.4), (1.1, -0.1), (1.55, 1.5), (0.5, 0.6), (0, 0.6)]
STONE = [(0, -1.3), (0.7, -1.2), (1.4, 0), (0.7, 1.2), (0, 1.3)]
CLOUD = [(0, -1.2), (3.5, -1.2), (4.3, 0), (3.5, 1.2), (2.3, 1.2), (1.4, 2.4), (0, 2.7)]
SHIP = [(0, -0.7), (1.6, -1.3), (1.3, -0.2), (0.55, 0.4), (0, 1.9)]
LENS = [(0, -0.8), (1.8, 0), (0, 0.8)]
DROP = [(0, -0.6), (0.5, -0.2), (0, 1)]

# Name: outline, colour and the eyes.
SPRITES = {
    "jelly": (JELLY, BLUE, "o o"),
    "swift": (SWIFT, LILAC, "\\ /"),
    "hail": (STONE, MINT, "= ="),
    "storm": (CLOUD, LILAC, " (O)   (O) "),
    "comet": (LENS, LAMP, " ? "),
    "ship": (SHIP, LAMP, ""),
    "bomb": (DROP, ALARM, ""),
}
FAR_SHRINK = 1.4
"""How many times smaller a thing looks at the far end of the field."""
FLASH_SECONDS = 0.1


def gem(half: Points, wide: float, tall: float) -> Mesh:
    """A solid cut like a jewel: facets run from a mirrored outline to a point in front."""
    outline = half + [(-x, y) for x, y in half[-2:0:-1]]
    count = len(outline)
    vertices = [(x * wide, y * tall, 0.0) for x, y in outline] + [(0, 0.2, 0.5 * half[1][0])]
    return Mesh(vertices, [(k, (k + 1) % count, count) for k in range(count)])


def tentacles(wide: float, tall: float) -> Mesh:
    ends = [(x * wide, y * tall, -0.1) for x in (-0.8, 0, 0.8) for y in (-0.75, -1.15)]
    return Mesh(ends, [], lines=[(0, 1), (2, 3), (4, 5)])


def segment(start: Point, end: Point) -> Mesh:
    return Mesh([start, end], [], lines=[(0, 1)])


class Renderer:
    """Keeps one shape for each sprite, and draws a copy of it wherever one stands."""

    def __init__(self, view: View, game: Game) -> None:
        self.view, self.game = view, game
        self.arrange()
        view.on_resize(self.arrange)
        view.on_paint(self.write_text)

    def arrange(self, *_: float) -> None:
        """Fill the view: from high up on a tall screen, from low down on a wide one."""
        view = self.view
        width, height = max(view.width, 100), max(view.height, 100)
        across = 0.48 * width / (EDGE + 1.6)
        scale = min(across, height / 22)  # Pixels to a unit, at the ship.
        self.wide = wide = min(across / scale, 1.7)
        below, above = 0.41 * height / scale, 0.45 * height / scale * FAR_SHRINK
        pitch = asin(min((below + above) / FAR, 0.97))
        tall = 0.25 + 1.1 * sin(pitch)  # As tall as can be, without hiding the row behind.
        near, middle = FAR * cos(pitch) / (FAR_SHRINK - 1), below / sin(pitch)
        self.target = (0, 0, -middle)
        self.ship_span = EDGE * wide * scale
        view.camera = Camera(
            target=self.target,
            pitch=degrees(pitch),
            distance=near + middle * cos(pitch),
            fov=2 * degrees(atan(min(width, height) / 2 / (scale * near))),
        )

        view.clear()
        dot, rail = segment((0, 0, 0), (0, 0, 0)), segment((0, 0, 3), (0, 0, -FAR))
        rails = [self.at(side * (EDGE + 1.6), 0) for side in (-1, 1)]
        view.add(rail, copies=rails, color=FLOOR, layer=-1)
        self.floor = view.add(dot, color=FLOOR, glyph=".", layer=-1)
        self.sights = view.add(dot, color=FLOOR, glyph=":", layer=-1)
        self.shots = view.add(segment((0, 0, 0), (0, 0, -2)), color=INK, glyph="|")
        self.sprites = {}
        for name, (half, color, _eyes) in SPRITES.items():
            mesh, facing = gem(half, wide, tall), -degrees(pitch)
            self.sprites[name] = view.add(mesh, color=color, pitch=facing)
            self.sprites[f"lit {name}"] = view.add(mesh, color=INK, pitch=facing, glyph="#")
        self.sprites["bomb"].glyph, self.sprites["bomb"].layer = "@", 1
        cracked = gem(STONE, wide, tall)
        self.sprites["cracked"] = view.add(cracked, color=MINT, pitch=facing, glyph=":")
        self.sprites["tentacles"] = view.add(tentacles(wide, tall), color=BLUE, pitch=facing)
        self.update()

    def at(self, x: float, depth: float) -> Point:
        return x * self.wide, 0, -depth

    def field_x(self, pixels: float) -> float:
        """The `x` of the field that lies under a pointer, at the ship's depth."""
        return (pixels - self.view.width / 2) / self.ship_span * EDGE

    def sprite_of(self, invader: Invader) -> str:
        if self.game.time < invader.hit_at + FLASH_SECONDS:
            return f"lit {invader.kind.name}"
        return "cracked" if invader.kind is HAIL and invader.armour == 1 else invader.kind.name

    def update(self) -> None:
        game, at, time = self.game, self.at, self.game.time
        places: dict[str, list[Point]] = {sprite: [] for sprite in self.sprites}
        for each in game.invaders:
            places[self.sprite_of(each)].append(at(each.x, each.depth))
        places["tentacles"] = places["jelly"]
        self.sprites["tentacles"].glyph = "()"[int(3 * time) % 2]
        places["bomb"] = [at(each.x, each.depth) for each in game.bombs]
        if not game.wrecked:
            places["lit ship" if game.shielded and time % 0.4 < 0.2 else "ship"] = [
                at(game.ship, 0)
            ]
        for sprite, shape in self.sprites.items():
            shape.copies = places[sprite]
            shape.heading = 10 * sin(2.5 * time) / self.wide**2
        self.sprites["ship"].heading = 6 * max(-4, min(game.goal - game.ship, 4))
        self.shots.copies = [at(each.x, each.depth) for each in game.shots]
        self.sights.copies = [at(game.ship, d) for d in range(4, 30, 2) if not game.wrecked]
        self.floor.copies = [
            at(x, (depth - 3 * time) % FAR - 1)
            for depth in range(0, FAR, 5)
            for x in range(-9, 10, 3)
        ]
        shake = max(0, 0.5 - (time - game.lost_at))
        self.view.camera.target = (1.5 * shake * sin(50 * time), 0, self.target[2])

    def write_text(self, grid: Grid) -> None:
        """Eyes, power-ups, sparks and points are single characters, written over the solids."""
        game = self.game

        def write(x: float, depth: float, text: str, color: str) -> None:
            if cell := grid.locate(self.at(x, depth)):
                grid.write(cell[0] - len(text) // 2, cell[1], text, color)

        for each in game.invaders:
            write(each.x, each.depth, SPRITES[each.kind.name][2], ALARM if each.diving else INK)
            if each.kind is STORM:
                write(each.x, each.depth + 6, f"[{'=' * (each.armour // 2 + 1)}]", ALARM)
        for powerup in game.powerups:
            for rise, text in ((1, ".---."), (0, "(\\|/)"), (-1, "'---'")):
                if cell := grid.locate(self.at(powerup.x, powerup.depth)):
                    grid.write(cell[0] - 2, cell[1] - rise, text, LAMP)
        for blast in game.blasts:
            age = (game.time - blast.time) / BLAST_SECONDS
            color, size = (
                (SPRITES[blast.kind.name][1], blast.kind.reach) if blast.kind else (ALARM, 4)
            )
            sparks = round(12 * size)
            for k in range(sparks):
                radius = size * (0.6 + k % 3 * 0.55) * (1 - (1 - age) ** 3)
                x, depth = radius * cos(tau * k / sparks), 2 * radius * sin(tau * k / sparks)
                write(blast.x + x, blast.depth + depth, "#*+:."[min(int(age * 5), 4)], color)
            write(blast.x, blast.depth + 2 * age, blast.words, INK)
