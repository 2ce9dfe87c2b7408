"""Choose one version of each package that a list needs in the browser. resolvelib searches."""

import functools
import importlib.metadata
import sys
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import resolvelib
from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from mizzle.cli.errors import Refusal
from mizzle.cli.sources import PLATFORM, PYTHON, Package, Sources, without_secrets

BROWSER = {
    "implementation_name": "cpython",
    "implementation_version": PYTHON,
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_release": "5.0.3",
    "platform_system": "Emscripten",
    "platform_version": "#1",
    "python_full_version": PYTHON,
    "python_version": PYTHON.rpartition(".")[0],
    "sys_platform": "emscripten",
}

Key = tuple[str, str]  # a name and an extra: each extra is resolved as a package of its own


class Need(NamedTuple):
    key: Key
    specifier: SpecifierSet
    by_lock: bool = False


class Choice(NamedTuple):
    key: Key
    package: Package


def is_supplied(requirement: Requirement) -> bool:
    return requirement.name.lower() == "mizzle" or requirement.name in sys.stdlib_module_names


def needs(requirements: Iterable[Requirement], extra: str = "") -> list[Need]:
    return [
        Need((canonicalize_name(each.name), part), each.specifier)
        for each in requirements
        if not is_supplied(each)
        and (not each.marker or each.marker.evaluate(BROWSER | {"extra": extra}))
        for part in ["", *sorted(each.extras)]
    ]


def fits(package: Package, specifier: SpecifierSet) -> bool:
    return not specifier or specifier.contains(package.version, prereleases=True)


class Provider(resolvelib.AbstractProvider[Need, Choice, Key]):
    """`given` are the wheels that the config names, which nothing else may stand in for."""

    def __init__(self, sources: Sources, given: dict[str, Package]) -> None:
        self.sources, self.given = sources, given
        self._ask = functools.cache(sources.from_index)
        self._seen: list[Package] = []

    def identify(self, requirement_or_candidate: Need | Choice) -> Key:
        return requirement_or_candidate.key

    def get_preference(self, identifier: Key, *_: object, **__: object) -> Key:
        return identifier

    def is_satisfied_by(self, requirement: Need, candidate: Choice) -> bool:
        return fits(candidate.package, requirement.specifier)

    def find_matches(
        self,
        identifier: Key,
        requirements: Mapping[Key, Iterator[Need]],
        incompatibilities: Mapping[Key, Iterator[Choice]],
    ) -> "functools.partial[Iterator[Choice]]":
        wanted, failed = list(requirements[identifier]), set(incompatibilities[identifier])
        return functools.partial(self._choices, identifier, wanted, failed)

    def _choices(self, key: Key, wanted: list[Need], failed: set[Choice]) -> Iterator[Choice]:
        specifier = SpecifierSet(",".join(str(need.specifier) for need in wanted))
        for package in self._versions(key[0], specifier, any(need.by_lock for need in wanted)):
            if package and fits(package, specifier) and Choice(key, package) not in failed:
                yield Choice(key, package)

    def _versions(
        self, name: str, specifier: SpecifierSet, by_lock: bool
    ) -> Iterator[Package | None]:
        """In order of preference, and each fetched only when those before it would not do."""
        locked = self.sources.lock.get(name)
        if name in self.given or (locked and locked.file_name.endswith(".zip")):
            yield self.given.get(name, locked)
            return
        if by_lock:  # The distribution's packages were built and tested together.
            yield locked
        found = self._from_index(name, specifier)
        yield next(found, None)
        # An index of `index_urls` that has the name gives way only to what Pyodide compiles.
        if locked and (name not in self.sources.homes or PLATFORM in locked.file_name):
            yield locked
        yield from found

    def _from_index(self, name: str, specifier: SpecifierSet) -> Iterator[Package]:
        while True:
            seen = (each for each in self._seen if each.name == name and fits(each, specifier))
            if not (package := next(seen, None) or self._ask(name, str(specifier))):
                return
            self._seen.append(package)
            yield package
            specifier &= f"!={package.version}"

    def get_dependencies(self, candidate: Choice) -> list[Need]:
        (name, extra), package = candidate
        declared = self._declared(package)
        if extra:
            itself = Need((name, ""), SpecifierSet(f"=={package.version}"))
            return [
                itself,
                *(each for each in needs(declared, extra) if each not in needs(declared)),
            ]
        if not package.locked:
            return needs(declared)
        # The lock knows what Pyodide's build needs, and only the wheel knows at which versions.
        limits = [need for need in needs(declared) if need.key[0] in package.depends]
        bare = [Need((each, ""), SpecifierSet()) for each in package.depends]
        return [need._replace(by_lock=True) for need in bare + limits]

    def _declared(self, package: Package) -> list[Requirement]:
        if not package.file_name.endswith(".whl"):
            return []
        with zipfile.ZipFile(self.sources.file(package)) as wheel:
            info = next(p for p in zipfile.Path(wheel).iterdir() if p.name.endswith(".dist-info"))
            lines = importlib.metadata.PathDistribution(info).requires or []
        try:
            declared = [Requirement(line) for line in lines]
        except InvalidRequirement as error:
            raise Refusal(f"{package.file_name} has a bad dependency: {error}") from error
        # To look such a name up on an index could bring a stranger's package.
        for (name, _), *_ in needs(each for each in declared if each.url):
            if name not in self.given:
                raise Refusal(f"{package.name} needs {name} from a URL. Add that to `packages`.")
        return declared


def choose(wanted: list[Requirement | Path | str], sources: Sources) -> set[Package]:
    wheels = [sources.from_wheel(each) for each in wanted if not isinstance(each, Requirement)]
    roots = needs(each for each in wanted if isinstance(each, Requirement))
    roots += [Need((each.name, ""), SpecifierSet(f"=={each.version}")) for each in wheels]
    provider = Provider(sources, {each.name: each for each in wheels})
    try:
        result = resolvelib.Resolver(provider, resolvelib.BaseReporter()).resolve(roots, 10_000)
    except resolvelib.ResolutionImpossible as error:
        causes = [(cause.requirement, cause.parent) for cause in error.causes]
        raise Refusal(explain(causes, sources)) from error
    return {choice.package for choice in result.mapping.values()}


def explain(causes: list[tuple[Need, Choice | None]], sources: Sources) -> str:
    name = causes[0][0].key[0]
    asked = dict.fromkeys(
        f"{need.key[0]}{need.specifier}" + (f" (for {parent.key[0]})" if parent else "")
        for need, parent in causes
    )
    listed = (
        entry for entry in sources.config.packages if canonicalize_name(entry).startswith(name)
    )
    place = sources.config.where("packages" if causes[0][1] else next(listed, "packages"))
    text = (
        f"{place}: found no wheel of {' and '.join(list(asked)[:5])} that runs in a browser. Check "
        f"its name and version. It needs a wheel that is pure Python, or built for {PLATFORM}."
    )
    if name in sources.homes:
        text += f" The first index that has it is {without_secrets(sources.homes[name])}"
    if name in sources.lock:
        text += f"\nPyodide's distribution has {name} {sources.lock[name].version}."
    return text
