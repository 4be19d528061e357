"""Finding the detail of a description that a phrase means."""

from adventure.model.verbs import WORDS, Command
from adventure.model.world import Detail
from adventure.parser.words import Words, stem
from adventure.runtime.play import Play
from adventure.runtime.scope import in_view, is_dark

#: It is no verb, so that no rule applies to it.
LOOK_AT_DETAIL = Command("<look at detail>", "examine DETAIL", "", [WORDS], free=True)


def details_in_view(play: Play) -> list[Detail]:
    details = play.world.details
    owners = [*([play.state.here] if not is_dark(play) else []), *in_view(play), play.player] if details else []
    return [detail for owner in owners for detail in details.get(owner, ())]


def detail_called(details: list[Detail], words: Words) -> Detail | None:
    """By a whole name before part of one. The last word must be a name's last."""
    stems = set(map(stem, words))
    partly = (
        detail
        for detail in details
        if any(stem(name[-1]) == stem(words[-1]) for name in detail.names)
        and stems <= {stem(word) for name in detail.names for word in name}
    )
    return next((detail for detail in details if words in detail.names), None) or next(partly, None)
