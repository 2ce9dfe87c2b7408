"""The two large parts of a stage that imports cannot decide, since any stage can import them.

Each ships only to a page that asks for it: the solver, and what moves the page's own elements.
"""

import ast

STAGE = "mizzle/stage/stage.py"
SOLVER = "mizzle.stage.solids"
ADOPTION = "mizzle.render.adopted"
SOLID = {
    *("contacts", "adopt_all", "spawn", "body_at", "ray", "on_collide", "on_separate", "touching"),
    *("rope", "spring", "hinge", "weld", "slider"),
}
"""What a stage or a body has only with the solver."""
TRAITS = {"shape", "bounce", "friction", "rotate", "sensor", "group"}


def extra_of(module: str) -> str | None:
    return next((each for each in (SOLVER, ADOPTION) if f"{module}.".startswith(f"{each}.")), None)


def asked_for(node: ast.Attribute | ast.Call) -> set[str]:
    """The extras that this would need, if it were a stage's, a body's or a layer's."""
    if isinstance(node, ast.Attribute):
        wanted = {
            SOLVER: node.attr in SOLID,
            ADOPTION: node.attr in {"adopt", "adopt_all", "spawn"},
        }
        return {extra for extra, is_wanted in wanted.items() if is_wanted}
    return {SOLVER} if _makes_solid(node) else set()


def _makes_solid(call: ast.Call) -> bool:
    keywords = {keyword.arg for keyword in call.keywords}
    match call.func:
        case ast.Attribute(attr="adopt"):
            return not TRAITS.isdisjoint(keywords)
        case ast.Attribute(attr="add"):  # A timeline's `add` takes `rotate` too.
            return not TRAITS.isdisjoint(keywords - {"rotate"})
        case ast.Attribute(attr="push"):
            return "at" in keywords
        case ast.Attribute(attr="grab"):
            return len(call.args) <= 1  # A cloth is grabbed at an x and a y.
    return False
