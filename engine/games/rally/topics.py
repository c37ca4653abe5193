"""The rules and cards that `/rules` looks up. Their numbers come from the definitions."""

from engine.core.phrases import counted
from engine.games.rally.effects import TRAIT_NAMES, Card
from engine.games.rally.menus.orders import ORDERS
from engine.games.rally.phrases import traits
from engine.games.rally.rules.damage import KIT_LIMIT
from engine.games.rally.rules.setup import CREDITS, POINTS
from engine.games.rally.ruleset import Ruleset

_ORDERS = "\n".join(f"- **{label}:** {'; or '.join(values.values())}." for label, values in ORDERS.values())
_DRAFTS = {
    "ranked": "Rank the row in secret with your build. Each pick gives you the first card on your list that "
    "is still there, or else the best that is left. With `draft=turns` everyone picks in person.",
    "turns": "Use **Rank the draft** under My seat, and nobody waits for your pick.",
}


def _laps(rules: Ruleset) -> str:
    lines = []
    for key, length in rules.lengths.items():
        lines.append(f"**A {key} race** ends after round {length.round_limit} at the latest.")
        for shortest, laps, lap, ball in length.laps:
            span = f"{shortest} or more" if shortest else f"under {length.laps[1].from_distance}"
            lines.append(
                f"- Distance {span}: {laps} laps, {lap} VP for your own lap, {ball} VP for the ball."
            )
        if changes := [
            f"{seats} racers {lap:+} and {ball:+}" for seats, (lap, ball) in length.field_bonus.items()
        ]:
            lines.append(f"- Those are for 4 racers. A lap and the ball change for {', '.join(changes)}.")
    return "\n".join(lines)


def _rulebook(rules: Ruleset) -> dict[str, str]:
    drones = "\n".join(f"- **{rank}:** {traits(points)}." for rank, points in rules.drone_points.items())
    bonuses = ", ".join(f"+{bonus}" for bonus in rules.strength_bonus[1:])
    return {
        "Cyborg Rally": (
            "Cyborgs skate laps of a dealt track and fight over one ball. **Most victory points (VP) "
            "wins.**\n"
            "You build a cyborg, draft two cards and place secret bets. Then each turn you draw a hand and "
            "take **three actions**: move, stride, attack, play a card, draw, or throw.\n"
            "Carrying the ball over the line pays the most. Your own laps pay too, and so does every fight, "
            "even one that you lose. The game ends when the ball finishes its last lap."
        ),
        "The track": (
            "Each section has a **distance**, and may have a **difficulty**, which you pay in Skill to leave "
            "it. Racers and the ball meet when they are in the same section.\n"
            "Enter a section with a bolt, going forwards, to recharge your abilities. Nothing goes backwards "
            "into or out of a **big jump**. The first section holds the line and the pit."
        ),
        "Building a cyborg": (
            f"Spread {POINTS} points, in secret. A trait rolls one die, plus one for each point, and each "
            "point draws you a card from that trait's deck every turn.\n"
            "**Speed** is distance, and gives the initiative in fights. **Strength** adds a bonus to every "
            "fight. **Skill** pays for difficult sections and catches the ball."
        ),
        "The draft": (
            "Racers take turns to pick from a face-up row, then pick again in the reverse order. A "
            "**weapon** can be added to any attack, for free, one at a time. An **ability** works once, "
            f"until you pass a recharge or make a pit stop.\n{_DRAFTS[rules.drafts[0]]}"
        ),
        "Secret bets": (
            "Name one racer for the most VP, and another, never yourself, for the fewest. Each right bet "
            f"pays {rules.bet_vp} VP, judged before any bet is paid. Team games bet on teams."
        ),
        "A turn in the rally": (
            "The racer farthest from the ball starts each round, and play goes on in seat order.\n"
            "You discard your old hand and draw a card for each point, but at most one of each trait if you "
            "have the ball. Then take three actions, in any mix:\n"
            "- **Move:** roll, then choose where to stop.\n"
            "- **Stride:** go to the start of the next section, or of the one before.\n"
            "- **Attack** a rival in your section who has had a turn.\n"
            "- **Play** an action card or ability.\n- **Draw** one card.\n- **Throw** the ball 1d6 either "
            "way.\n"
            "Defending, weapons, passive cards, catching and dropping the ball are free."
        ),
        "Moving": (
            "Roll Speed for distance and Skill for obstacles. Add any boost cards, then stop anywhere that "
            "both rolls can pay for. Leaving a section costs its difficulty in Skill.\n"
            "A straight of 6, a hairpin of 2 with difficulty 4, and another straight of 6 take 14 distance "
            "and 4 Skill. A **stride** needs no roll, so it is the way through a section that you cannot pay "
            "for."
        ),
        "Fights": (
            "Each fighter picks two traits, rolls their dice, and may play one card of each and one ability. "
            f"Strength adds a bonus whichever traits you pick: {bonuses} for 1, 2, 3 points and so on. The "
            "fighter with more Speed chooses cards after seeing both rolls.\n"
            "**Both gain 1 VP, and the winner 1 more.**\n"
            "- A tie: the ball is fumbled, if one of the two has it.\n- By 1 or 2: the loser takes damage.\n"
            "- By 3 or 4: and drops the ball.\n- By 5 or more: and falls back one section."
        ),
        "Damage and destruction": (
            "Roll a die: 1 or 2 costs a point of Skill, 3 or 4 Strength, 5 or 6 Speed. If that trait is at "
            "0, the other racer picks one of your abilities or weapons to be discarded. If you have none, "
            "roll again.\n"
            "With every trait at 0 you are **destroyed**, until the ball next completes a lap. You come back "
            f"at the start of your current lap, fully repaired, with {KIT_LIMIT} random cards in place of "
            "your old ones."
        ),
        "The loose ball": (
            "Alone with a loose ball, you catch it. Several racers **scramble**: each rolls all three "
            "traits. The highest Skill catches, the highest Strength may deal one damage, and the highest "
            "Speed may advance one section. Each may decline, and nobody scores.\n"
            "If you throw or drop the ball, you cannot get it back in that turn."
        ),
        "The pit": (
            "If you begin your turn in a pit's section, you may spend the whole turn there: repair all "
            "damage, recharge and shop. A carrier drops the ball first.\n"
            f"A trait point costs {rules.point_price} VP, up to {rules.trait_cap} in a trait. An ability or "
            f"weapon costs {rules.kit_price} VP, and you may hold {KIT_LIMIT}."
        ),
        "Scoring and the end": (
            f"The track's distance sets the laps and what they pay:\n{_laps(rules)}\n"
            "Only new laps count, so going back over the line earns nothing. A ball thrown over the line "
            "completes its lap and scores for nobody. Fights and bets pay too.\n"
            f"The game ends with the ball's last lap. Ties go to more laps, "
            "then to the racer further on."
        ),
        "Standing orders": (
            "Outside your turn, your secret orders choose for you. Change them at any time with `/orders`. "
            f"The first of each is the default.\n{_ORDERS}\n"
            "With `defence=live` a defender is asked, and the orders answer if the clock runs out."
        ),
        "Drones": (
            "At the end of each round every drone advances one section, and attacks before and after if "
            "anyone is there: the carrier first, or else whoever has the most VP. Drones ignore a loose ball "
            f"and never win. Fights with them pay as usual.\n{drones}"
        ),
        "Teams": (
            "Teammates pool their VP and cannot attack each other. Pass by throwing or dropping the ball in "
            "a teammate's section.\n**2v2:** seats 1 and 3 against 2 and 4.\n"
            f"**3v1:** seat 1 is alone, with {rules.lone_points} points or {rules.lone_credits} credits. The "
            f"trio's pool starts at {rules.trio_head_start} VP."
            f" It is always a {rules.lone_length} race."
        ),
        "Gear": (
            f"With `build=gear`, {CREDITS} credits buy legs, arms, optics and a core, one of each at most. "
            "Parts give your trait points, and the dearer ones do more besides. Damage costs points as "
            f"usual, but never a part.\nThe pit swaps a part for {rules.vp_per_credit} VP for each credit "
            f"more that the new one costs, and at least {rules.vp_per_credit} VP."
        ),
    }


_USE = {
    "boost": "Add it to a roll, for free.",
    "action": "Playing it takes an action.",
    "rescue": "It fires by itself.",
    "always": "It works for as long as you hold it.",
    "attack": "It is free to use.",
}


def _card_topic(card: Card) -> str:
    if card.trait is not None:
        what = f"{TRAIT_NAMES[card.trait]} {card.kind}, {card.copies} in the deck"
    else:
        what = f"{card.slot} for {counted(card.credits, 'credit')}" if card.slot else card.kind
    use = f"\n{_USE[card.timing]}" if card.effects else ""
    return (
        f"**{card.name}** ({what})\n{card.text}{use}" + " It works once, until you recharge." * card.recharges
    )


def topics(rules: Ruleset) -> dict[str, str]:
    cards = (*rules.trait_cards, *rules.kit, *rules.parts)
    return _rulebook(rules) | {card.name: _card_topic(card) for card in cards}
