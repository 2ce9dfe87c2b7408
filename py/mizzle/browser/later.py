"""Importing a module that a built site did not start with."""

import sys
from importlib import import_module
from types import ModuleType

from mizzle import checks


async def load(name: str) -> ModuleType:
    """Import a module, first fetching it if need be while the page goes on."""
    if not isinstance(name, str) or not all(part.isidentifier() for part in name.split(".")):
        kind = ValueError if isinstance(name, str) else TypeError
        raise checks.refusal(kind, "name", "a module's name, such as 'levels.caves'", name)
    if built_site := sys.modules.get("mizzle_later"):
        await built_site.fetch(name)
    return import_module(name)
