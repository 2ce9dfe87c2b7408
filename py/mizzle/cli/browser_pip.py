"""Run pip as if in the browser. Usage: browser_pip.py PYTHON_VERSION PIP_ARGUMENTS...

`--platform` chooses the wheels, but pip still judges a dependency's markers by the host. Left at
that, a site would lack what is needed only in a browser, and would differ from host to host.
"""

import importlib
import runpy
import sys

if __name__ == "__main__":
    version = sys.argv.pop(1)
    markers = importlib.import_module("pip._vendor.packaging.markers")
    browser = markers.default_environment() | {
        "implementation_name": "cpython",
        "implementation_version": version,
        "os_name": "posix",
        "platform_machine": "wasm32",
        "platform_python_implementation": "CPython",
        "platform_system": "Emscripten",
        "python_full_version": version,
        "python_version": version.rpartition(".")[0],
        "sys_platform": "emscripten",
    }
    vars(markers)["default_environment"] = browser.copy
    runpy.run_module("pip", run_name="__main__")
