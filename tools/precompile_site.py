"""Goes into the browser's standard library as `sitecustomize`, to load start-up modules faster.

zipimport reads, inflates and unmarshals each module twice: once only to learn its file name.
This importer takes the modules that were precompiled from one table, and does that work once.
"""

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
