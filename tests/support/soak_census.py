"""Runs in the page's Python, and counts what it holds.

Pyodide has no `pymalloc`, so `sys.getallocatedblocks()` is always 0 and the C allocator is asked.
"""

import functools
import gc
import json

from pyodide_js import _module as wasm

# `struct mallinfo` is ten 32-bit words, and the eighth is the bytes in use.
MALLINFO = wasm._malloc(40)


def bytes_in_use():
    wasm._mallinfo(MALLINFO)
    return wasm.HEAPU32[MALLINFO // 4 + 7]


def collect():
    """Free the garbage, and empty the caches that have a limit: to fill one is no leak."""
    cache = type(functools.lru_cache(print))
    for each in [each for each in gc.get_objects() if type(each) is cache]:
        if each.cache_info().maxsize:
            each.cache_clear()
    gc.collect()


def census():
    return json.dumps(
        {
            "heap": bytes_in_use(),
            "objects": len(gc.get_objects()),
            "references": wasm._hiwire_num_refs(),
            "wasm": wasm.HEAPU8.length,
        }
    )
