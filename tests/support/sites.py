from mizzle.cli.site import plan_site


def published(root):
    """The names of the project's own files that its site has."""
    return {name for name in plan_site(root).files if not name.startswith("mizzle-runtime/")}
