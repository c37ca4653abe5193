"""Dice that show the faces a test asks for."""

from engine.core.contract import MoveContext
from engine.core.dice import Dice


class ScriptedDice(Dice):
    def __init__(self, *faces):
        super().__init__("scripted")
        self.faces = list(faces)

    def roll(self, sides=6):
        face = self.faces.pop(0)
        assert 1 <= face <= sides
        self.rolls.append((sides, face))
        return face


def scripted(*faces):
    return MoveContext(ScriptedDice(*faces))
