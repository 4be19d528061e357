"""Importing, loading and searching make many objects and no garbage: collecting can take longer than the work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():  # count them as old, or the first collection would look at them all
            gc.freeze()
            gc.unfreeze()
        if was_collecting:
            gc.enable()
