"""Why an aim is out of reach, in the author's terms."""

from __future__ import annotations

from typing import Any

from adventure.engine.things import Thing
from adventure.features.conditions import ITEM_STATES
from adventure.features.items import preposition
from adventure.search.aims import CARRY, FALSE, Aim, Means
from adventure.search.outlook import Survey

_CLAUSES = 4
_STATES = {(prop, value): state for state, (_, prop, value) in ITEM_STATES.items()}
_STATES |= {("worn", True): "worn", ("flag", True): "set", ("flag", False): "clear", ("timer", True): "run"}
Step = tuple[str, Aim | None]  # a clause (perhaps empty), and the unmet need behind it


def cause(survey: Survey, aim: Aim, before: Survey | None = None, skip_first: bool = False) -> tuple[str, Any]:
    """The explanation, and the thing or rule at the bottom of it. It follows unmet needs as far as they go.

    Where an aim has several means, it follows the one that worked `before`, or that would if all were in reach.
    """
    tracer, trail = _Tracer(survey, [before] if before else _what_ifs(survey)), dict[Aim, str]()
    following: Aim | None = aim
    while following is not None and following not in trail:
        aim = following
        trail[aim], following = tracer.step(aim)
    aims = list(trail)
    circle = aims[aims.index(following) :] if following else []
    if locked_in := tracer.key_behind_its_lock(circle):
        return locked_in
    clauses = list(dict.fromkeys(filter(None, trail.values())))
    if skip_first and len(clauses) > 1:
        del clauses[0]
    shown = max(_CLAUSES, sum(bool(trail[each]) for each in circle))
    subjects = [part for each in aims for part in each[1:3] if isinstance(part, Thing) or each[0] == "rule"]
    ending = ", which closes the circle" if len(circle) > 2 and not before else ""
    return "; ".join(clauses[-shown:]) + ending, subjects[-1] if subjects else None


def _what_ifs(survey: Survey) -> list[Survey]:
    """If the player could go anywhere; and if, besides, whatever nothing brings about were so."""
    outlook = survey.outlook
    zones = [number for number, aim in enumerate(outlook.aims) if aim[0] == "zone"]
    kinds = ("is", "reach", "loose", "at least", "below")
    givens = [number for number, aim in enumerate(outlook.aims) if aim[0] in kinds and not outlook.means_to[number]]
    return [outlook.survey(survey.play, zones), outlook.survey(survey.play, zones + givens)]


class _Tracer:
    def __init__(self, survey: Survey, guides: list[Survey]) -> None:
        self.survey, self.guides, self.outlook, self.needs = survey, guides, survey.outlook, survey.outlook.needs
        self.state, self.world = survey.play.state, survey.play.world
        self._located = False  # whether the last clause has said where a thing is, holders and all

    def unmet(self, means: Means) -> list[Aim]:
        return [need for need in means.needs if not self.survey.in_reach(need)]

    def means_to(self, aim: Aim) -> list[Means]:
        return [self.outlook.means[index][2] for index in self.outlook.means_to[self.outlook.numbers[aim]]]

    def need_behind(self, aim: Aim) -> Aim | None:
        """The first unmet need of the likeliest means. One that can never work is the last resort."""
        guided = next((means for guide in self.guides if (means := guide.means_used(aim))), None)
        unmet = [self.unmet(means) for means in ([guided] if guided else self.means_to(aim))]
        return min(unmet, key=lambda needs: (FALSE in needs, len(needs)))[0] if all(unmet) and unmet else None

    def whereabouts(self, place: Any) -> str:
        parts = []
        while isinstance(place, Thing):
            parts.append(f"{'with' if place.kind != 'item' else preposition(place)} {place.name.the}")
            place = self.state.get(place, "place")
        return " ".join([*parts, "out of the game" if place is None else f"in {self.room(place)}"])

    def room(self, room: Any) -> str:
        label = self.world.graph.label(room)
        needs_article = label[0].islower() and isinstance(room, str) and not label.startswith("the ")
        return f"the {label}" if needs_article else label

    def key_behind_its_lock(self, circle: list[Aim]) -> tuple[str, Thing] | None:
        locks = [each[1] for each in circle if each[2:] == ("locked", False)]
        if len(locks) != 1 or any(each[0] in ("rule", "lit") for each in circle):
            return None
        for key in (each[1] for each in circle if each[0] == "place" and each[1] in self.needs.keys.get(locks[0], ())):
            place = self.state.get(key, "place")
            where = f"{key.name.is_} {self.whereabouts(place)}," if place is not None else "appears only"
            barrier = "behind the door" if "door" in locks[0].traits else "inside the very thing"
            return f"{key.name.the} {where} {barrier} it opens ({locks[0].name.the})", key
        return None

    def step(self, aim: Aim) -> Step:
        if aim[0] == "zone":
            self._located = False
            return self._barrier(aim)
        need = self.need_behind(aim)
        onwards = None if need == FALSE else need
        match aim:
            case "reach", sense, thing:
                return self._lying(sense, thing, need)
            case "lit", room if self.survey.in_reach(self.needs.at(room)):
                return f"{self.room(room)} is dark{'' if onwards else ', and nothing can light it'}", onwards
            case "rule", rule:
                fate = "has had its one firing" if need == ("ready", rule) else "must fire"
                fate = fate if onwards else "has a condition that cannot hold, or a command that never gets through"
                advice = "" if onwards or rule.instead else " ('do' needs the command to succeed; 'instead' does not)"
                return f"the rule '{rule.when}' (line {rule.source[1]}) {fate}{advice}", onwards
            case "place", thing, place if not onwards:
                return (
                    f"{thing.name.the} cannot be {'taken' if place is self.world.player else 'put in its place'}",
                    None,
                )
            case "is", Thing() as thing, "locked", False if onwards and onwards[0] != "reach":
                return f"{thing.name.the} {thing.name.is_} locked", onwards
            case "is", entity, prop, value if not onwards or prop == "flag":
                name = entity.name.the if isinstance(entity, Thing) else f"the {prop} '{entity}'"
                state = _STATES.get((prop, value), "what is needed")
                return f"{name} must be {state}" if onwards else f"nothing makes {name} {state}", onwards
            case (("at least" | "below") as side, name, amount):
                return f"{name} {'must' if onwards else 'can never'} be {side} {amount}", onwards
            case "loose", thing:
                keeper = self.state.get(thing, "place").name.the
                return f"{keeper} has {thing.name.the}{'' if onwards else ', and keeps it'}", onwards
            case "within", thing, room:
                return f"{thing.name.the} cannot be brought to {self.room(room)}", None
            case (("away" | "rid"), thing, *_):
                return f"{thing.name.the} must be moved", onwards
        return "", onwards

    def _lying(self, sense: str, thing: Thing, other_need: Aim | None) -> Step:
        place, name = self.state.get(thing, "place"), thing.name
        if "door" in thing.traits and other_need:
            return "", other_need
        if place is None:
            has_been = self.world.initial["place"][thing] is not None or self._is_spent(other_need)
            if has_been or not other_need:
                return f"{name.the} {name.is_} {'gone' if has_been else 'nowhere in the world'}", None
            return f"{name.the} must be brought into play", other_need
        if sense == CARRY:
            return ("", other_need) if other_need else (f"{name.the} cannot be carried", None)
        clause = "" if self._located else f"{name.the} {name.is_} {self.whereabouts(place)}"
        self._located = isinstance(place, Thing)
        return clause, self.needs.site_of(sense, thing, place)

    def _is_spent(self, source: Aim | None) -> bool:
        """Whether the rule that brings a thing into play has fired, and cannot again."""
        needs = [need for means in self.means_to(source) for need in self.unmet(means)] if source else []
        return any(need[0] == "ready" or need[2:] == ("flag", False) for need in needs)

    def _barrier(self, zone: Aim) -> Step:
        """Work back through the zones beyond reach, to where the player's way is barred."""
        queue, seen, by_rule = [zone], {zone}, None
        for each in queue:
            for means in self.means_to(each):
                unmet = self.unmet(means)
                if means.via is None:
                    by_rule = by_rule or next(iter(unmet), None)
                elif means.needs[0] not in unmet:
                    way = f"the way there, {means.via[1]} from {self.room(means.via[0])},"
                    if self.outlook.numbers[each] in self.outlook.traps:
                        return f"{way} is one-way, and the game cannot be won from the far side", None
                    return (f"{way} is always refused", None) if unmet[0] == FALSE else (f"{way} is barred", unmet[0])
                elif unmet[0] not in seen:
                    seen.add(unmet[0])
                    queue.append(unmet[0])
        if by_rule:
            return "only a rule leads there", by_rule
        return f"no way leads there from {self.room(self.state.here)}", None
