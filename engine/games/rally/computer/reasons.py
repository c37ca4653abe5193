"""Why a move is good, in words that teach the rule behind it."""

from engine.games.rally import effects as fx
from engine.games.rally.blows import DROP
from engine.games.rally.effects import SKILL, SPEED, Effect
from engine.games.rally.menus.fights import best_odds
from engine.games.rally.stops import Stops
from engine.games.rally.view import View

BUILD = "Strength 2 gives most of the fighting bonus, and an even build can race and catch on any track."
DRAFT = "Extra actions, leaps and protection help in every race, and a second weapon adds little."
BET = "Back yourself, and bet against the build that suits this track least."
PIT = "Each point of damage costs you a die and a card in every turn, so a full repair pays for this turn."
PASS = "Your teammate plays before you do, so the ball gets two turns of travel in one round."
WAIT = "Taking the ball over the line now would end the race with you behind."
THROW_TO_WIN = "You lead, and the race ends when the ball crosses the line, even if it is thrown."
BUY = "It helps in every turn that is left, and there are enough of them to earn back its price."
LEAVE = "VP spent here come off your score, and nothing would earn them back before the end."
PLAYS: dict[Effect, str] = {
    fx.DASH: "A leap needs no roll and ignores difficulty, and here it beats what you could expect to roll.",
    fx.REVERSE: "It takes you back to the action in one go, where strides would cost an action a section.",
    fx.TOW: "It takes you straight to them, with no roll and no Skill to pay.",
    fx.MAGNET: "It brings the ball to you for one action, and the ball pays the most.",
    fx.STEAL: "It can win you the ball without a fight, so you risk no damage.",
    fx.QUAKE: "A dropped ball starts a scramble, so the carrier may lose it without a fight.",
    fx.SHOVE: "Ground that a rival loses costs them actions to make up, and you risk nothing.",
    fx.ZAP: "Damage costs them a die and a card in every turn until they repair, and you risk nothing.",
    fx.JAM: "Without cards or abilities they defend with their dice alone.",
    fx.REPAIR: "A repaired point gives you a die and a card back in every turn, without a pit stop.",
    fx.RECHARGE: "Spent abilities come back now, instead of at the next recharge.",
    fx.DRAW: "Several cards for one action will boost your other moves in this turn.",
    fx.OVERCLOCK: "It costs one action and gives two, and it only works as your first.",
}
OBEYING = {
    "catch": "Only the carrier scores the ball at the line.",
    "hit": "Damage in a scramble is free, and costs them a die and a card in every turn.",
    "advance": "A free section is worth an action, unless it takes you away from a carrier to attack.",
    "spoils": "Take the card that would help them most.",
    "defend": "The two traits with the most dice and the best cards give the highest total.",
    "cards": "These are the cheapest cards for the best result. The rest can defend you or boost a move.",
}


def _aim(view: View) -> str:
    if view.carrier == view.seat:
        return f"The ball pays {view.track.ball_vp} VP at the line."
    if view.carrier is None and not view.let_go:
        return "Stop in the ball's section to pick it up."
    return f"Each lap of your own pays {view.track.lap_vp} VP, with or without the ball."


def move(view: View) -> str:
    usual = 3.5 * (1 + view.me.points[SPEED])
    return f"You roll about {usual:.0f} distance, and a stride goes only one section. {_aim(view)}"


def stride(view: View) -> str:
    track, me = view.track, view.me
    if view.carrier != view.seat and track.lead(me.at, view.ball) == 1:
        return "The ball is in the next section, and a stride gets you there without a roll."
    if difficulty := track.section(me.at).difficulty:
        return (
            f"A move needs {difficulty} Skill just to leave {track.place(me.at)}, and you roll about "
            f"{3.5 * (1 + me.points[SKILL]):.0f}. A stride is certain, and ignores difficulty."
        )
    return f"A stride is certain, and a roll would seldom take you further from here. {_aim(view)}"


def stride_back(view: View) -> str:
    is_ball = view.track.lead(view.me.at, view.ball) < 0
    return f"{'The ball' if is_ball else 'A better spot'} is just behind you, and a move only goes forwards."


def attack(view: View, target: int) -> str:
    odds = best_odds(view, target)
    if target == view.carrier:
        return f"Win by {DROP} or more and they drop the ball, which pays {view.track.ball_vp} VP. {odds}."
    return f"Even a lost fight pays 1 VP. A win pays 2, and damages them. {odds}."


def stop(view: View, stops: Stops, distance: int) -> str:
    track, at = view.track, view.me.at + distance
    if view.carrier is None and not view.let_go and not track.lead(at, view.ball):
        return "You get the ball only by stopping in its section, not by skating past."
    rivals = [racer for racer in view.racers if racer.team != view.me.team and not racer.destroyed]
    if view.actions and view.carrier != view.seat and any(not track.lead(at, racer.at) for racer in rivals):
        return "You can attack only in your own section, and you have an action left for it."
    if stops.cards(distance):
        return "Your hand is replaced next turn, so turn its cards into ground while you can."
    if distance < stops.free:
        return "Going on would leave you worse placed for the ball or the pit."
    return "It is as far as you get for free, and your cards are kept for later rolls and for defence."
