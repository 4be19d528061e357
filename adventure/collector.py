"""Importing, loading and searching make many objects and no garbage: collecting can take longer than the work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_is_anything_frozen = False


@contextmanager
def collector_paused() -> Iterator[None]:
    global _is_anything_frozen
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # Count them as old, or the first collection would look at them all. Asking what is frozen takes as long.
        if not (_is_anything_frozen := _is_anything_frozen or gc.get_freeze_count() > 0):
            gc.freeze()
            gc.unfreeze()
        if was_collecting:
            gc.enable()
