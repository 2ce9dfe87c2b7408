"""Runs as the browser's Python starts, and imports the standard library in two parts.

The archive that Python starts with holds only a table of bytecode, for the modules that start-up
imports. The whole library takes that archive's place when anything else is asked of it.
"""

import gc
import marshal
import os
import sys
import zipimport

# Until the importer below is in place, only built-in and frozen modules can be imported.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType

    from tools.browser import mizzle_later
else:
    import mizzle_later

    ModuleSpec = type(sys.__spec__)

ARCHIVE = __file__.rpartition("/")[0]
WHOLE = "/lib/python_stdlib_whole.zip"
"""Where a page that is known to need the whole library has put it already."""

MODULES: "dict[str, CodeType]"
OTHERS: set[str]
MODULES, OTHERS = marshal.loads(zipimport.zipimporter(ARCHIVE).get_data("startup.marshal"))


class StartupImporter(zipimport.zipimporter):
    is_whole = False

    def __init__(self, path: str) -> None:
        if not f"{path}/".startswith(f"{ARCHIVE}/"):
            raise ImportError(path)  # on to the next path hook
        super().__init__(path)

    def find_spec(self, fullname: str, target: object = None) -> ModuleSpec | None:
        if fullname not in MODULES:
            return self._whole().find_spec(fullname) if fullname in OTHERS else None
        filename = MODULES[fullname].co_filename
        spec = ModuleSpec(fullname, self, origin=filename)  # type: ignore[arg-type]
        spec.has_location = True
        if filename.endswith("/__init__.py"):
            spec.submodule_search_locations = [filename.rpartition("/")[0]]
        return spec

    def exec_module(self, module: "ModuleType") -> None:
        exec(self.get_code(module.__name__), vars(module))

    def get_code(self, fullname: str) -> "CodeType":
        return MODULES[fullname]

    def get_source(self, fullname: str) -> str | None:
        """A traceback alone is not worth the whole library, and goes without these lines."""
        from traceback import walk_stack

        callers = {frame.f_globals.get("__name__") for frame, _ in walk_stack(None)}
        if "traceback" in callers and not (StartupImporter.is_whole or os.path.exists(WHOLE)):
            return None
        return self._whole().get_source(fullname)

    def _whole(self) -> zipimport.zipimporter:
        if not StartupImporter.is_whole:
            if not os.path.exists(WHOLE):
                data = mizzle_later.download("python_stdlib_whole.zip")
                with open(WHOLE, "wb") as file:
                    file.write(data)
            os.replace(WHOLE, ARCHIVE)
            self.invalidate_caches()
            StartupImporter.is_whole = True
        return zipimport.zipimporter(f"{ARCHIVE}/{self.prefix}")


sys.path_hooks.insert(0, StartupImporter)
sys.path_importer_cache.clear()
mizzle_later.install()


def collect_as_usual(*_: object) -> None:
    gc.set_threshold(*USUAL_THRESHOLD)
    gc.callbacks.remove(collect_as_usual)


# Nearly all that start-up makes is there to stay, so the first collection can wait until after it.
USUAL_THRESHOLD = gc.get_threshold()
gc.set_threshold(100_000)
gc.callbacks.append(collect_as_usual)
