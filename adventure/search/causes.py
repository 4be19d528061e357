"""Why an aim is out of reach, in the author's terms."""

from __future__ import annotations

from typing import Any

from adventure.engine.things import Thing
from adventure.features.items import preposition
from adventure.search.needs import CARRY, FALSE, Aim, Means
from adventure.search.outlook import Survey

_CLAUSES = 4
_STATES = {
    ("closed", False): "open",
    ("closed", True): "closed",
    ("locked", False): "unlocked",
    ("locked", True): "locked",
    ("on", True): "on",
    ("on", False): "off",
    ("worn", True): "worn",
    ("flag", True): "set",
    ("flag", False): "clear",
}


def cause(survey: Survey, aim: Aim, skip_first: bool = False) -> tuple[str, Any]:
    """The explanation, and the thing, room or rule at the bottom of it. It follows unmet needs as far as they go."""
    tracer, trail = _Tracer(survey), dict[Aim, str]()
    following: Aim | None = aim
    while following is not None and following not in trail:
        aim = following
        trail[aim], following = tracer.step(aim)
    aims = list(trail)
    circle = aims[aims.index(following) :] if following else []
    subjects = [part for each in aims for part in each[1:3] if isinstance(part, Thing) or each[0] == "rule"]
    locks = [each[1] for each in circle if each[2:] == ("locked", False)]
    keys = [
        each[1] for each in circle if each[0] == "place" and locks and each[1] in tracer.needs.keys.get(locks[0], ())
    ]
    if len(locks) == len(keys) == 1 and not any(each[0] in ("rule", "lit") for each in circle):
        lock, key = locks[0], keys[0]
        barrier = "behind the door" if "door" in lock.traits else "inside the very thing"
        return f"{key.name.the} {key.name.is_} {tracer.whereabouts(key)}, {barrier} it opens ({lock.name.the})", key
    clauses = list(dict.fromkeys(filter(None, trail.values())))
    if skip_first and len(clauses) > 1:
        del clauses[0]
    shown = max(_CLAUSES, sum(bool(trail[each]) for each in circle))
    ending = ", which closes the circle" if len(circle) > 2 else ""
    return "; ".join(clauses[-shown:]) + ending, subjects[-1] if subjects else None


class _Tracer:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.outlook, self.needs = survey, survey.outlook, survey.outlook.needs
        self.state, self.label = survey.play.state, survey.play.world.graph.label

    def unmet(self, means: Means) -> list[Aim]:
        return [need for need in means.needs if not self.survey.in_reach(need)]

    def means_to(self, aim: Aim) -> list[Means]:
        return [self.outlook.means[index][2] for index in self.outlook.means_to[self.outlook.numbers[aim]]]

    def nearest_need(self, aim: Aim) -> Aim | None:
        """The first unmet need of the means that lacks least. One that can never work is the last resort."""
        unmet = [self.unmet(means) for means in self.means_to(aim)]
        return min(unmet, key=lambda needs: (FALSE in needs, len(needs)))[0] if unmet else None

    def whereabouts(self, thing: Thing) -> str:
        place, parts = self.state.get(thing, "place"), []
        while isinstance(place, Thing):
            parts.append(f"{'with' if place.kind != 'item' else preposition(place)} {place.name.the}")
            place = self.state.get(place, "place")
        return " ".join([*parts, "out of the game" if place is None else f"in {self.room(place)}"])

    def room(self, room: Any) -> str:
        label = self.label(room)
        return (
            f"the {label}" if label[0].islower() and isinstance(room, str) and not label.startswith("the ") else label
        )

    def step(self, aim: Aim) -> tuple[str, Aim | None]:
        """A clause about an aim (perhaps none), and the unmet need behind it."""
        need = self.nearest_need(aim)
        match aim:
            case "zone", _:
                return self._barrier(aim)
            case "reach", sense, thing:
                return self._lying(sense, thing, need)
            case "lit", room if self.survey.in_reach(self.needs.at(room)):
                return f"{self.room(room)} is dark" + (" and nothing can light it" if need == FALSE else ""), need
            case "rule", rule:
                name = f"the rule '{rule.when}' (line {rule.source[1]})"
                if need == FALSE:
                    return (
                        f"{name} has a condition that cannot hold, or its command is always refused or taken over",
                        None,
                    )
                return f"{name} has had its one firing" if need == ("ready", rule) else f"{name} must fire", need
            case "place", thing, place if need in (None, FALSE):
                what = "taken" if place is self.survey.play.player else "brought to where it is needed"
                return f"{thing.name.the} cannot be {what}", None
            case "is", Thing() as thing, "locked", False if need not in (None, FALSE) and need[0] != "reach":
                return f"{thing.name.the} {thing.name.is_} locked", need
            case "is", entity, prop, value if need in (None, FALSE) or prop == "flag":
                name = entity.name.the if isinstance(entity, Thing) else f"the {prop} '{entity}'"
                state = _STATES.get((prop, value), "what is needed")
                return (
                    (f"{name} must be {state}", need)
                    if need not in (None, FALSE)
                    else (f"nothing makes {name} {state}", None)
                )
            case (("at least" | "below") as side, name, amount):
                return f"{name} {'must' if need else 'can never'} be {side} {amount}", need
            case "loose", thing:
                return (
                    f"{self.state.get(thing, 'place').name.the} has {thing.name.the}{'' if need else ' and keeps it'}",
                    need,
                )
            case "within", thing, room:
                return f"{thing.name.the} cannot be brought to {self.room(room)}", None
            case (("away" | "rid"), thing, *_):
                return f"{thing.name.the} must be moved", need
        return "", need

    def _lying(self, sense: str, thing: Thing, other_need: Aim | None) -> tuple[str, Aim | None]:
        place, name = self.state.get(thing, "place"), thing.name
        if "door" in thing.traits and other_need:
            return "", other_need
        if place is None:
            if self.needs.world.initial["place"][thing] is not None or self._is_used_up(other_need):
                fate = "gone" if other_need or thing in self.state.changed["place"] else "nowhere in the world"
                return f"{name.the} {name.is_} {fate}", None
            return f"{name.the} must be brought into play", other_need
        if sense == CARRY:
            return ("", other_need) if other_need else (f"{name.the} cannot be carried", None)
        return f"{name.the} {name.is_} {self.whereabouts(thing)}", self.needs.site_of(sense, thing, place)

    def _is_used_up(self, source: Aim | None) -> bool:
        """Whether what would bring a thing into play is missing, or has happened and cannot happen again."""
        if source is None or source[0] != "rule":
            return source is None
        need = self.nearest_need(source)
        return need is not None and (need[0] == "ready" or need[2:] == ("flag", False))

    def _barrier(self, zone: Aim) -> tuple[str, Aim | None]:
        """Work back through the zones beyond reach, to where the player's way is barred."""
        queue, seen, by_rule = [zone], {zone}, None
        for each in queue:
            for means in self.means_to(each):
                unmet = self.unmet(means)
                if means.via is None:
                    by_rule = by_rule or unmet[0]
                elif unmet[0] != means.needs[0]:
                    room, direction, _ = means.via
                    way = f"the way there, {direction} from {self.room(room)},"
                    return (f"{way} is always refused", None) if unmet[0] == FALSE else (f"{way} is barred", unmet[0])
                elif unmet[0] not in seen:
                    seen.add(unmet[0])
                    queue.append(unmet[0])
        return (
            ("only a rule leads there", by_rule)
            if by_rule
            else (f"no way leads there from {self.room(self.state.here)}", None)
        )
