"""All that the planner is told about a game's own variables: what wins, what loses, and where the player is."""

from __future__ import annotations

from adventure.model.conditions import equals
from adventure.model.properties import DRAWS, GAME, PLACE, STATUS, Fact, Variable
from adventure.model.stage import Stage
from adventure.model.terms import Const, Get

WON, LOST = Fact(STATUS, GAME, "won"), Fact(STATUS, GAME, "lost")
OUTCOME = Variable(STATUS, GAME)
_STATUS = Get(STATUS, Const(GAME))
IS_WON, IS_LOST = equals(_STATUS, "won"), equals(_STATUS, "lost")
DICE = DRAWS


def position(world: Stage) -> Variable:
    return Variable(PLACE, world.player)
