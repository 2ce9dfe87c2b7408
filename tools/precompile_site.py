"""Goes into the browser's standard library as `sitecustomize`, to load start-up modules faster.

zipimport reads, inflates and unmarshals each module twice: once only to learn its file name.
This importer takes the modules that were precompiled from one table, and does that work once.
"""

import gc
import marshal
import sys
import zipimport
import zlib
from types import CodeType

ARCHIVE = __file__.rpartition("/")[0]
MODULES: dict[str, tuple[str, bytes]] = marshal.loads(
    zipimport.zipimporter(ARCHIVE).get_data("startup.marshal")
)


class StartupImporter(zipimport.zipimporter):
    def __init__(self, path: str) -> None:
        if not f"{path}/".startswith(f"{ARCHIVE}/"):
            raise ImportError(path)  # on to the next path hook
        super().__init__(path)

    def get_filename(self, fullname: str) -> str:
        return MODULES[fullname][0] if fullname in MODULES else super().get_filename(fullname)

    def get_code(self, fullname: str) -> CodeType:
        if fullname not in MODULES:
            return super().get_code(fullname)
        code: CodeType = marshal.loads(zlib.decompress(MODULES[fullname][1]))
        return code


sys.path_hooks.insert(0, StartupImporter)
sys.path_importer_cache.clear()


def collect_as_usual(*_: object) -> None:
    gc.set_threshold(*USUAL_THRESHOLD)
    gc.callbacks.remove(collect_as_usual)


# Nearly all that start-up makes is there to stay, so the first collection can wait until after it.
USUAL_THRESHOLD = gc.get_threshold()
gc.set_threshold(100_000)
gc.callbacks.append(collect_as_usual)
