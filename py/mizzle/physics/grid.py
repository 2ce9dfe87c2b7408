"""A spatial grid, so that each solid meets only its neighbours."""

from mizzle.physics.solids import Solid

ROW = 1 << 16
MOST_CELLS = 256
"""Along either axis. Nothing that is on a screen spans more."""

CROWD = 12
"""A solid whose centre is in more others than this meets no more in that step. Otherwise a heap
born at one point would have a contact for every pair."""

FLUNG = 1000.0
"""Pixels a step. A faster solid meets all the others, which is quicker than filing its path."""


class SpatialHash:
    """Still solids are filed once and stay. Moving ones are filed afresh in each step."""

    def __init__(self, cell: float) -> None:
        self._scale = 1 / cell
        self._still: dict[int, list[Solid]] = {}

    def file(self, solid: Solid) -> None:
        solid.cells = self._cells(solid.left, solid.top, solid.right, solid.bottom)
        for cell in solid.cells:
            self._still.setdefault(cell, []).append(solid)

    def unfile(self, solid: Solid) -> None:
        for cell in solid.cells:
            self._still[cell].remove(solid)
            if not self._still[cell]:
                del self._still[cell]
        solid.cells = []

    def pairs(self, moving: list[Solid], slack: float) -> list[tuple[Solid, Solid, float]]:
        """Pairs that could meet in this step, and the most by which each could close."""
        pairs, still = [], self._still
        seen: dict[int, list[Solid]] = {}
        flung: list[Solid] = []
        for a in moving:
            vx, vy, reach = a.vx, a.vy, abs(a.turn) * a.extent + slack
            left, top, right, bottom = a.left, a.top, a.right, a.bottom
            near = flung.copy()
            if vx * vx + vy * vy > FLUNG * FLUNG:
                near += [b for filed in (seen, still) for each in filed.values() for b in each]
                flung.append(a)
                cells = []
            else:
                cells = self._cells(
                    left - reach + (vx if vx < 0 else 0.0),
                    top - reach + (vy if vy < 0 else 0.0),
                    right + reach + (vx if vx > 0 else 0.0),
                    bottom + reach + (vy if vy > 0 else 0.0),
                )
            for cell in cells:
                if cell in seen:
                    near += seen[cell][-8 * CROWD :]
                    seen[cell].append(a)
                else:
                    seen[cell] = [a]
                if cell in still:
                    near += still[cell]
            crowd = 0
            for b in dict.fromkeys(near):
                across = reach + abs(b.vx - vx)
                if b.left - across > right or b.right + across < left:
                    continue
                # However alike two fall, the lower may stop dead in this step.
                margin = across + max(vy, b.vy, abs(b.vy - vy))
                if b.top - margin < bottom and b.bottom + margin > top:
                    if b.left < a.x < b.right and b.top < a.y < b.bottom and b.mobility:
                        crowd += 1
                        if crowd > CROWD:
                            break
                    pairs.append((a, b, margin) if a.index < b.index else (b, a, margin))
        return pairs

    def _cells(self, left: float, top: float, right: float, bottom: float) -> list[int]:
        scale = self._scale
        columns = range(int(left * scale), int(right * scale) + 1)[:MOST_CELLS]
        rows = range(int(top * scale) * ROW, int(bottom * scale) * ROW + 1, ROW)[:MOST_CELLS]
        return [row + column for row in rows for column in columns]
