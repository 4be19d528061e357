"""Takes the place of Pyodide's installer, which is slow to load. A page installs nothing."""

from collections import UserString

SITE_PACKAGES = DSO_DIR = UserString("/lib")  # the loader calls a method on each, which a plain string would lose


def init_loaded_packages() -> None:
    """The loader calls this as it starts."""
