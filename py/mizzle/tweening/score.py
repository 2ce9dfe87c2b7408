"""What a timeline does to each channel of each element, in order of time."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mizzle.browser.page import Element
from mizzle.motion.timing import Clock
from mizzle.motion.tracks import Rest, Track
from mizzle.render.painter import TOLERANCES
from mizzle.render.pose import Pose
from mizzle.runtime.loop import loop
from mizzle.tweening.moves import Move, follow


class Course:
    """One channel of one element: where it was found, its moves, and the track that they make."""

    __slots__ = ("element", "found", "moves", "track")

    def __init__(self, element: Element, found: Rest) -> None:
        self.element, self.found = element, found
        self.moves: list[Move] = []
        self.track: Track


class Score:
    """It holds no pose, so it outlasts the playing."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._courses: dict[tuple[str, int], dict[int, Course]] = defaultdict(dict)

    def __bool__(self) -> bool:
        return bool(self._courses)

    def __iter__(self) -> Iterator[tuple[str, int, list[Course]]]:
        """Each style and channel, with the courses of the elements that are still in the page."""
        for (style, channel), courses in self._courses.items():
            yield style, channel, [each for each in courses.values() if each.element.isConnected]

    def add(self, poses: Sequence[Pose], channel: int, moves: Sequence[Move]) -> list[Track]:
        """Give each pose one more move. One that comes before others changes where those start."""
        courses = self._find(poses, channel)
        befores: list[Track | Rest] = []
        todo = []
        for course, move in zip(courses, moves, strict=True):
            last = bool(course.moves) and course.moves[-1][0] <= move[0]
            if last or not course.moves:
                course.moves.append(move)
            else:
                insort(course.moves, move, key=lambda each: each[0])
            befores.append(course.track if last else course.found)
            todo.append([move] if last else course.moves)
        for k in range(max(map(len, todo), default=0)):
            rows = [i for i, each in enumerate(todo) if k < len(each)]
            these, after = [poses[i] for i in rows], [befores[i] for i in rows]
            made = follow(self._clock, these, after, [todo[i][k] for i in rows])
            for i, track in zip(rows, made, strict=True):
                befores[i] = courses[i].track = track
        return [course.track for course in courses]

    def _find(self, poses: Sequence[Pose], channel: int) -> list[Course]:
        if not poses:
            return []
        style, now, clock = poses[0].style, loop.now, self._clock
        carries = clock.plain and clock.paused_at is None and style in TOLERANCES
        known, found = self._courses[style, channel], dict[object, Rest]()
        for moved in poses:
            if moved.key[0] not in known:
                if (old := moved.track(channel)) not in found:
                    found[old] = Rest(old.value(now), old.velocity(now) if carries else 0, now)
                known[moved.key[0]] = Course(moved.element, found[old])
        return [known[moved.key[0]] for moved in poses]
