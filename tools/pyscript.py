"""PyScript as a site publishes it: npm's files, with the few changes that it has no option for.

The version is locked, and a change that no longer finds its place stops the build.
"""

import re
from pathlib import Path

NOTICE = "/*! Changed for Mizzle: see NOTICES.txt in the folder above. */\n"
PAUSES = (300, 1500)  # milliseconds, as in py/mizzle/cli/start/download.js
INTERPRETER = 'new URL("../pyodide/interpreter.js",import.meta.url).href'

ERROR_PLUGIN = """\
// In place of PyScript's plugin, which shows visitors a traceback.
export const notify = (message) => console.error(message);
export function notOnDOM() {}
"""

ENTRY = """\
// PyScript, watched for failures through its hooks before any script starts.
import * as pyscript from "./core-entry.js";
export * from "./core-entry.js";
globalThis.mizzleFailure?.watchScripts(pyscript);
"""


def retried(address: str) -> str:
    """What follows an `import()` to try it again. A browser keeps a failure under its address."""
    again = f'import({address}+"?"+Date.now())'
    return "".join(
        f".catch(()=>new Promise($=>setTimeout($,{pause})).then(()=>{again}))" for pause in PAUSES
    )


def change(code: str, pattern: str, *replacements: str) -> str:
    """Replace each match in turn, given that there are as many as there are replacements."""
    if len(re.findall(pattern, code)) != len(replacements):
        raise SystemExit(f"PyScript has changed: tools/pyscript.py must be mended at {pattern}")
    each = iter(replacements)
    return re.sub(pattern, lambda match: match.expand(next(each)), code)


def changed_core(code: str) -> str:
    """Each piece is there twice: for the page, and then in a string that is a worker's code."""
    # A PyWorker takes no notice of the page's interpreter, and asks a CDN for this one.
    cdn = r"`https://cdn\.jsdelivr\.net/pyodide/v\$\{\w+\}/full/pyodide\.mjs`"
    code = change(code, cdn, INTERPRETER, f"'+JSON.stringify({INTERPRETER})+'")
    # It waits for a cache of micropip's in IndexedDB, which blocked cookies forbid.
    in_memory = "Object.assign(new Map,{sync(){},close(){}})"
    code = change(code, r"new [\w$]+\(`\$\{\w+\}@\$\{\w+\}`\)", in_memory, in_memory)
    again = r"\g<0>" + retried(r"\1")
    return change(code, r"(?<=module:)import\((\w+)\)", again, again)


def pyscript_files(dist: Path) -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in sorted(dist.iterdir())}
    for name in [name for name in files if name.endswith(".js")]:
        original = files[name].decode()
        # The escaped letter gives a chunk's own imports new addresses too.
        chunk = r"\g<0>" + retried(r'"../pyscrip%74/\1"')
        code = re.sub(r'import\("\./([\w-]+\.js)"\)', chunk, original)
        if name.startswith("core-"):
            code = changed_core(code)
        elif name.startswith("error-"):
            code = ERROR_PLUGIN
        if code != original:
            files[name] = (NOTICE + code).encode()
    files |= {"core-entry.js": files["core.js"], "core.js": ENTRY.encode()}
    return {name: data for name, data in files.items() if not name.endswith(".map")}
