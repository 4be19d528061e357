"""The same work done by this checkout and by an earlier commit, in turns."""

import shutil
import subprocess
import sys

from measuring import HERE, Job, measure

ROOT = HERE.parent.parent


def checked_out(commit, folder):
    archive = folder / "earlier.tar"
    subprocess.run(["git", "-C", ROOT, "archive", "-o", archive, commit], check=True)
    shutil.unpack_archive(archive, folder / "earlier")
    return folder / "earlier"


def python_in(checkout, *arguments, stdin=None):
    return Job(["env", f"PYTHONPATH={checkout}", sys.executable, "-P", *arguments], stdin)


def both(then, *arguments, stdin=None, runs=3):
    """The cost now, and in that checkout."""
    return measure(*(python_in(each, "-m", "adventure", *arguments, stdin=stdin) for each in (ROOT, then)), runs=runs)
