"""What positions and fights are worth to a racer, in VP, for the rest of this turn."""

from engine.games.rally import effects as fx
from engine.games.rally.computer.pace import efforts
from engine.games.rally.computer.styles import Style
from engine.games.rally.effects import SKILL, SPEED
from engine.games.rally.holdings import holdings
from engine.games.rally.odds import at_least, attack_odds, best_stance
from engine.games.rally.state import Stance
from engine.games.rally.view import View

_ROUNDS_A_LAP = 3.2
_DECISIVE = 40.0  # The worth of ending the game in the lead.


class Outlook:
    def __init__(self, view: View, style: Style) -> None:
        self.view, self.style, self.track = view, style, view.track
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
        self.point = 0.3 + 0.2 * self.action * self.rounds_left
        to_line = lap - self._efforts[view.ball % track.length]
        self.ball = track.ball_vp * (0.3 + 1.2 / (2 + to_line)) * (1 + self.envy / 2)
        self.line = me.at + track.length - view.ball % track.length if self.carrying else None
        self.crossing = self._crossing() if self.carrying else 0.0
        if trick in ("fight", "farm"):
            self.action, self.ball, self.point = 0.1, 0.0, 0.2
        elif trick == "circle":
            self.ball = 0.0
        elif self.carrying:
            self.action += 0.5 * track.ball_vp / lap
        self._here = self._effort(me.at)
        self._goals = self._find_goals()

    def _effort(self, at: int) -> float:
        laps, at = divmod(at, self.track.length)
        return laps * self._lap + self._efforts[at]

    def lead_after(self, vp: int) -> int:
        """Our lead over the best rival, with so many VP more."""
        view = self.view
        scores, racers = view.scores, view.racers
        return (
            scores[view.own]
            + vp
            - max([s for seat, s in enumerate(scores) if racers[seat].team != self.me.team])
        )

    def _crossing(self) -> float:
        view, track = self.view, self.track
        if view.ball // track.length < view.ball_laps:
            return 0.0
        if self.style.trick == "stall" and self.lead_after(0) > 0:
            return -_DECISIVE
        if self.style.expert and view.ball_laps + 1 == track.laps:
            lead = self.lead_after(track.ball_vp + track.lap_vp)
            if lead >= 0:
                return _DECISIVE
            if lead > -5 and view.round < view.round_limit - 4:
                return -_DECISIVE  # A few fights could still turn this loss into a win.
        return 0.4 * track.ball_vp

    def fight(self, target: int, weapon: str) -> float:
        view, held, trick = self.view, self.held, self.style.trick
        rival = view.racers[target]
        if trick in ("circle", "stride") or (trick == "farm" and not rival.rank):
            return -1.0
        best = best_stance(self.me.points, held, True)
        unseen = 0 if rival.rank or self.style.novice else 2
        odds = attack_odds(view, target, Stance(best.traits, weapon, best.cards), unseen)
        frail = 3 if sum(self.me.points) <= 2 else 1
        gain = 1 + odds.win - odds.hurt * self.point * frail
        if not rival.rank and not trick:
            harm = self.point * (1 + held.armed(weapon, fx.REND) + 0.3 * held.armed(weapon, fx.HOBBLE))
            gain += self.envy * (odds.win * harm - 1 - odds.lose)
        if self.me.points != self.me.full:
            gain += odds.win * self.point * held.armed(weapon, fx.LEECH)
        if self.carrying:
            return gain - odds.loose * self.ball * 0.7
        return gain + odds.loose * self.ball * (0.9 if held.armed(weapon, fx.SNATCH) else 0.7)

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
            near = (self._efforts[racer.at % track.length] - here + 0.6) % self._lap <= view.actions + 0.6
            if target == view.carrier or near or hunting:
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
                    chance = 0.55 + (spare - away) * 0.7 if spare > 0 else 0.0
                    # Out of reach, a goal still draws us a little for next turn.
                    gain = prize * max(min(chance, 0.92), 0.25 - 0.04 * away)
                    if expert and 0 < back <= spare and track.room_behind(at, back) == back:
                        gain = max(gain, 0.92 * prize - 2 * back * self.action)
                best = max(best, gain)
        if self.line is not None:
            if at >= self.line:
                best += self.crossing
            elif actions and self.crossing > 0:
                best += self.crossing * max(
                    0.0, min(0.95, 0.55 + (actions - self._effort(self.line) + effort) * 0.7)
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
                if racer.team != self.me.team and not racer.destroyed and -2 <= lead <= 5:
                    worth -= self.ball * (0.2 if not lead else 0.14 - 0.02 * abs(lead))
        elif track.section(at).pit:
            worth += max(self.repairs() - 3 * self.action, 0.0)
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
            further = further if further > 0.06 else 0.0
            total, chance = total + (chance - further) * best, further
        return total
