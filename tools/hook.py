"""The build hook: puts the runtime, the bytecode and the gallery into the wheel."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

GALLERY = "mizzle/cli/gallery"


class AssetsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from tools.assets import make_assets
        from tools.files import CONFIG, ROOT, refreshed

        make_assets()
        if version == "editable":
            return
        self.scratch = tempfile.TemporaryDirectory()
        config = Path(self.scratch.name, CONFIG.name)
        # The commands supply the library, so the packaged gallery lists only its own modules.
        config.write_text(refreshed(CONFIG.read_text("utf-8"), ("gallery",)), "utf-8")
        build_data["force_include"][str(config)] = f"{GALLERY}/{CONFIG.name}"
        for name in ("index.html", "css", "js", "py/gallery"):
            build_data["force_include"][str(ROOT / name)] = f"{GALLERY}/{name}"
