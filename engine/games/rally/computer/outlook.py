"""What positions and fights are worth to a racer, in VP, for the rest of this turn."""

from engine.games.rally import effects as fx
from engine.games.rally.computer.pace import efforts
from engine.games.rally.computer.styles import Style
from engine.games.rally.effects import SKILL, SPEED
from engine.games.rally.holdings import holdings
from engine.games.rally.odds import at_least, attack_odds, best_stance
from engine.games.rally.rules.flow import ACTIONS
from engine.games.rally.state import Stance
from engine.games.rally.view import View

_ROUNDS_A_LAP = 3.2
_DECISIVE = 40.0  # The worth of ending the game in the lead.
_RECOVERABLE = 5  # VP behind, which a few fights could still make up.
_LAST_CALL = 4  # Rounds before the limit, from which nobody waits for those fights.
_HUNTER = 0.1, 0.0, 0.2  # An action, the ball and a point, to a racer who only fights.
_SURE = 0.92  # The chance of getting somewhere that is well within reach.
_NEARLY_CERTAIN = 0.95  # The same for the line, which cannot move.
_FADING = 0.04  # A distant prize's pull falls by this much for each action that it is away.
_LOOKS_BACK = 0.6  # Actions. A rival so little behind may share our section.
_THREATS = range(-2, 6)  # Sections ahead of a rival, where they can get at us in one turn.
_THREAT_FADING = 0.02  # For each section.
_HOBBLING = 0.3  # Aimed damage is worth this much more.
_UNLIKELY = 0.06  # A roll that is not worth weighing.


def _arriving(spare_actions: float) -> float:
    """The chance of getting somewhere, with so many actions more than it takes on average."""
    return 0.55 + spare_actions * 0.7


class Outlook:
    def __init__(self, view: View, style: Style) -> None:
        self.view, self.style, self.track = view, style, view.track
        self.weights = weights = style.weights
        self.me = me = view.racers[view.own]
        self.held = holdings(me, () if style.novice else view.hand)
        track, trick = view.track, style.trick
        self._efforts = efforts(track, me.points)
        self._lap = lap = self._efforts[-1]
        self.carrying = view.carrier == view.seat
        # What a rival's VP costs us.
        self.envy = 1.0 if view.teams != "off" else 1 / (view.seats - 1)
        self.rounds_left = min(
            (track.laps - view.ball / track.length) * _ROUNDS_A_LAP, view.round_limit - view.round
        )
        self.action = track.lap_vp / lap
        self.point = weights.point + weights.point_per_round * self.action * self.rounds_left
        to_line = lap - self._efforts[view.ball % track.length]
        self.ball_vp = track.ball_vp * (weights.last_lap if view.ball_laps + 1 == track.laps else 1)
        self.ball = (
            self.ball_vp * (weights.ball + weights.ball_near_line / (2 + to_line)) * (1 + self.envy / 2)
        )
        self.line = me.at + track.length - view.ball % track.length if self.carrying else None
        self.crossing = self._crossing() if self.carrying else 0.0
        if trick in ("fight", "farm"):
            self.action, self.ball, self.point = _HUNTER
        elif trick == "circle":
            self.ball = 0.0
        elif self.carrying:
            self.action += weights.carrying_pace * self.ball_vp / lap
        self._here = self._effort(me.at)
        self._goals = self._find_goals()

    def _effort(self, at: int) -> float:
        laps, at = divmod(at, self.track.length)
        return laps * self._lap + self._efforts[at]

    def _crossing(self) -> float:
        view, track = self.view, self.track
        if view.ball // track.length < view.ball_laps:
            return 0.0
        if self.style.trick == "stall" and view.lead_of(view.own) > 0:
            return -_DECISIVE
        if self.style.expert and view.ball_laps + 1 == track.laps:
            lead = view.lead_of(view.own) + track.ball_vp + track.lap_vp
            if lead >= 0:
                return _DECISIVE
            if lead > -_RECOVERABLE and view.round < view.round_limit - _LAST_CALL:
                return -_DECISIVE
        return self.weights.crossing * track.ball_vp

    def fight(self, target: int, weapon: str) -> float:
        view, held, trick, weights = self.view, self.held, self.style.trick, self.weights
        rival = view.racers[target]
        if trick in ("circle", "stride") or (trick == "farm" and not rival.rank):
            return -1.0
        best = best_stance(self.me.points, held, attacking=True)
        unseen = 0 if rival.rank or self.style.novice else weights.unseen_cards
        odds = attack_odds(view, target, Stance(best.traits, weapon, best.cards), unseen)
        frail = weights.frailty if sum(self.me.points) <= 2 else 1
        gain = 1 + odds.win - odds.hurt * self.point * frail
        if not rival.rank and trick not in ("fight", "trade"):
            harm = self.point * (1 + held.armed(weapon, fx.REND) + _HOBBLING * held.armed(weapon, fx.HOBBLE))
            gain += self.envy * (odds.win * harm * weights.harm - 1 - odds.lose)
        if self.me.points != self.me.full:
            gain += odds.win * self.point * held.armed(weapon, fx.LEECH)
        if self.carrying:
            return gain - odds.loose * self.ball * weights.fumble
        return gain + odds.loose * self.ball * (
            weights.hooked_recovery if held.armed(weapon, fx.SNATCH) else weights.recovery
        )

    def _find_goals(self) -> list[tuple[int, float, int, float]]:
        """Each has a section, the effort from the line to it, the actions needed there, and its worth."""
        view, track, me = self.view, self.track, self.me
        goals = []
        if view.carrier is None and not view.let_go and track.lead(me.at, view.ball):
            goals.append((view.ball, 0, self.ball))
        here, hunting = self._efforts[me.at % track.length], self.style.trick in ("fight", "farm")
        weapon = self.held.weapons[0] if self.held.weapons else ""
        for target, racer in enumerate(view.racers):
            if racer.team == me.team or racer.destroyed or not racer.started:
                continue
            away = (self._efforts[racer.at % track.length] - here + _LOOKS_BACK) % self._lap
            if target == view.carrier or away <= view.actions + _LOOKS_BACK or hunting:
                goals.append((racer.at, 1, self.fight(target, weapon) - self.action))
        return [
            (track.index(at), self._efforts[(at - track.offset(at)) % track.length], needs, worth)
            for at, needs, worth in goals
            if worth > 0
        ]

    def worth(self, at: int, actions: int) -> float:
        """Of being somewhere with so many actions left."""
        track, effort = self.track, self._effort(at)
        best, expert = 0.0, self.style.expert
        if self._goals:
            index, spot = track.index(at), self._efforts[at % track.length]
            for section, entry, needs, prize in self._goals:
                spare, back = actions - needs, (index - section) % track.size
                if not back and spare >= 0:
                    gain = prize + min(prize, 1.0) * spare * needs
                else:
                    away = (entry - spot) % self._lap if back else 0.0
                    chance = _arriving(spare - away) if spare > 0 else 0.0
                    # Out of reach, a goal still draws us a little for next turn.
                    gain = prize * max(min(chance, _SURE), self.weights.distant_goal - _FADING * away)
                    if expert and 0 < back <= spare and track.room_behind(at, back) == back:
                        gain = max(gain, _SURE * prize - self.weights.backtracking * back * self.action)
                best = max(best, gain)
        if self.line is not None:
            if at >= self.line:
                best += self.crossing
            elif actions and self.crossing > 0:
                best += self.crossing * max(
                    0.0, min(_NEARLY_CERTAIN, _arriving(actions - self._effort(self.line) + effort))
                )
        if expert and not actions:
            best += self._resting(at)
        return best + self.action * (effort - self._here + actions)

    def _resting(self, at: int) -> float:
        """What ending the turn there risks or prepares."""
        view, track, worth = self.view, self.track, 0.0
        if self.carrying:
            for racer in view.racers[: view.seats]:
                lead = track.lead(racer.at, at)
                if racer.team != self.me.team and not racer.destroyed and lead in _THREATS:
                    nearby = max(self.weights.danger_nearby - _THREAT_FADING * abs(lead), 0)
                    worth -= self.ball * (nearby if lead else self.weights.danger)
        elif track.section(at).pit:
            worth += max(self.repairs() - ACTIONS * self.action, 0.0)
        return worth

    def repairs(self) -> float:
        return (sum(self.me.full) - sum(self.me.points)) * self.point

    def moving(self, actions: int) -> float:
        """The average worth of a move, over the exact chance of reaching each section."""
        track, me, bonus = self.track, self.me, self.held.bonus
        speed, skill = 1 + me.points[SPEED], 1 + me.points[SKILL]
        share = 1 + actions / 2  # Later moves want cards too.
        distance = bonus[fx.PACE] + round(bonus[fx.DISTANCE] / share)
        grip = bonus[fx.FOOTING] + round(bonus[fx.GRIP] / share)
        index, entry, toll = track.index(me.at), -track.offset(me.at), 0
        total, best, chance = 0.0, -2 * _DECISIVE, 1.0
        while chance:
            section = track.sections[index]
            spot = max(entry + section.distance * 3 // 5, 0)
            best = max(best, self.worth(me.at + spot, actions))
            entry, toll, index = entry + section.distance, toll + section.difficulty, (index + 1) % track.size
            further = at_least(speed, entry - distance) * at_least(skill, toll - grip)
            further = further if further > _UNLIKELY else 0.0
            total, chance = total + (chance - further) * best, further
        return total
