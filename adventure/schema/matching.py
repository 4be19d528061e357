"""Finding the same things again in a list that has been edited."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence

#: What something is known by, in named parts.
Fingerprint = dict[str, str]


def pair_up[Old, New](
    old: Mapping[Old, Fingerprint], new: Mapping[New, Fingerprint], matches: Sequence[str]
) -> dict[Old, New]:
    """Which of the new each of the old has become. Equally good matches are paired in order.

    Each of `matches`, from the surest to the loosest, names the parts that must agree.
    A part marked `!` may not be empty.
    """
    pairs: dict[Old, New] = {}
    unclaimed = dict(new)
    for match in matches:
        if len(pairs) == len(old):
            break
        alike = defaultdict[object, deque[New]](deque)
        for each, fingerprint in unclaimed.items():
            alike[_parts(fingerprint, match)].append(each)
        for name, fingerprint in old.items():
            if name not in pairs and (parts := _parts(fingerprint, match)) and alike[parts]:
                pairs[name] = alike[parts].popleft()
                del unclaimed[pairs[name]]
    return pairs


def _parts(fingerprint: Fingerprint, match: str) -> tuple[str | None, ...] | None:
    parts = tuple(
        fingerprint.get(name[:-1]) or None if "!" in name else fingerprint.get(name) for name in match.split()
    )
    return None if None in parts else parts
