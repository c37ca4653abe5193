"""Every card of every version. tuning.py says which a version deals.

A released card's numbers never change: to retune one, add a card with a new key.
"""

from engine.games.rally import effects as fx
from engine.games.rally.effects import SKILL, SPEED, STRENGTH, Card

TRAIT_CARDS = (
    Card("burst", "Burst", "boost", {fx.DISTANCE: 2, fx.FIGHT: 2}, SPEED, 10),
    Card("nitro", "Nitro", "boost", {fx.DISTANCE: 3, fx.FIGHT: 3}, SPEED, 7),
    Card("redline", "Redline", "boost", {fx.DISTANCE: 6}, SPEED, 3),
    Card("slip", "Slipstream", "action", {fx.TOW: 3}, SPEED, 3),
    Card("uturn", "U-Turn", "action", {fx.REVERSE: 2}, SPEED, 3),
    Card("vault", "Vault", "action", {fx.DASH: 2}, SPEED, 3),
    Card("tailwind", "Tailwind", "passive", {fx.PACE: 2}, SPEED, 4),
    Card("momentum", "Momentum", "passive", {fx.CHARGE: 2}, SPEED, 3),
    Card("jab", "Jab", "boost", {fx.FIGHT: 3}, STRENGTH, 10),
    Card("haymaker", "Haymaker", "boost", {fx.FIGHT: 4}, STRENGTH, 3),
    Card("brace", "Brace", "boost", {fx.BLOCK: 4}, STRENGTH, 5),
    Card("bulldoze", "Bulldoze", "boost", {fx.GRIP: 2, fx.FIGHT: 1}, STRENGTH, 4),
    Card("kick", "Power Kick", "boost", {fx.DISTANCE: 2, fx.FIGHT: 1}, STRENGTH, 3),
    Card("barge", "Barge", "action", {fx.SHOVE: 2}, STRENGTH, 3),
    Card("stomp", "Stomp", "action", {fx.QUAKE: 1}, STRENGTH, 2),
    Card("weld", "Spot Weld", "action", {fx.REPAIR: 1}, STRENGTH, 2),
    Card("plating", "Plating", "passive", {fx.ARMOUR: 1}, STRENGTH, 2),
    Card("rage", "Rage", "passive", {fx.EDGE: 1}, STRENGTH, 2),
    Card("footwork", "Footwork", "boost", {fx.GRIP: 2, fx.FIGHT: 3}, SKILL, 7),
    Card("flip", "Backflip", "boost", {fx.GRIP: 4, fx.FIGHT: 4}, SKILL, 4),
    Card("apex", "Apex", "boost", {fx.DISTANCE: 3, fx.FIGHT: 2}, SKILL, 8),
    Card("pinch", "Pickpocket", "action", {fx.STEAL: 1}, SKILL, 3),
    Card("pass", "Long Pass", "action", {fx.LOB: 2}, SKILL, 2),
    Card("hotwire", "Hot-Wire", "action", {fx.RECHARGE: 1}, SKILL, 2),
    Card("sticky", "Sticky Grip", "passive", {fx.CLING: 1}, SKILL, 3),
    Card("sense", "Sixth Sense", "passive", {fx.SCRAMBLE: 3}, SKILL, 3),
    Card("sidestep", "Sidestep", "passive", {fx.GUARD: 2}, SKILL, 4),
)

ABILITIES = (
    Card("surge", "Power Surge", "ability", {fx.STRIKE: 2}),
    Card("counter", "Counterpunch", "ability", {fx.BLOCK: 6}),
    Card("burner", "Afterburner", "ability", {fx.DISTANCE: 4}),
    Card("gecko", "Gecko Soles", "ability", {fx.GRIP: 4}),
    Card("field", "Force Field", "ability", {fx.ARMOUR: 1}),
    Card("tractor", "Tractor Beam", "ability", {fx.MAGNET: 3}),
    Card("grapple", "Grapple", "ability", {fx.TOW: 4}),
    Card("blink", "Blink", "ability", {fx.DASH: 2}),
    Card("retro", "Retro Rockets", "ability", {fx.REVERSE: 4}),
    Card("clock", "Overclock", "ability", {fx.OVERCLOCK: 2}),
    Card("nanobots", "Nanobots", "ability", {fx.REPAIR: 2}),
    Card("emp", "EMP", "ability", {fx.JAM: 3}),
    Card("bolt", "Arc Bolt", "ability", {fx.ZAP: 3}),
    Card("shock", "Shockwave", "ability", {fx.QUAKE: 2}),
    Card("phantom", "Phantom Hand", "ability", {fx.STEAL: 3}),
    Card("oracle", "Oracle Chip", "ability", {fx.DRAW: 4}),
)

WEAPONS = (
    Card("axe", "Axe", "weapon", {fx.EDGE: 2}),
    Card("lance", "Lance", "weapon", {fx.CHARGE: 4}),
    Card("harpoon", "Harpoon", "weapon", {fx.HUNT: 4}),
    Card("whip", "Chain Whip", "weapon", {fx.REACH: 1}),
    Card("hammer", "Sledgehammer", "weapon", {fx.FORCE: 4}),
    Card("hook", "Ball Hook", "weapon", {fx.SNATCH: 1, fx.HUNT: 1}),
    Card("bolas", "Bolas", "weapon", {fx.HOBBLE: 1, fx.EDGE: 1}),
    Card("saw", "Buzzsaw", "weapon", {fx.REND: 1}),
    Card("drill", "Leech Drill", "weapon", {fx.LEECH: 1}),
    Card("staff", "Shock Staff", "weapon", {fx.PARRY: 1}),
    Card("shield", "Riot Shield", "weapon", {fx.GUARD: 3}),
)

SLOTS = ("legs", "arms", "optics", "core")
PARTS = (
    Card("casters", "Casters", "part", {fx.FOOTING: 1}, slot="legs", credits=2, points=(1, 0, 0)),
    Card("blades", "Racing Blades", "part", slot="legs", credits=3, points=(2, 0, 0)),
    Card("springs", "Spring Heels", "part", {fx.GRIP: 3}, slot="legs", credits=5, points=(3, 0, 0)),
    Card("jets", "Comet Jets", "part", {fx.FOOTING: 1}, slot="legs", credits=8, points=(4, 0, 1)),
    Card("claws", "Scrap Claws", "part", {fx.EDGE: 1}, slot="arms", credits=2, points=(0, 1, 0)),
    Card("pistons", "Pistons", "part", slot="arms", credits=3, points=(0, 2, 0)),
    Card("crushers", "Crushers", "part", {fx.QUAKE: 1}, slot="arms", credits=5, points=(0, 3, 0)),
    Card("titan", "Titan Arms", "part", {fx.DASH: 2}, slot="arms", credits=8, points=(1, 4, 0)),
    Card("visor", "Visor", "part", {fx.SCRAMBLE: 2}, slot="optics", credits=2, points=(0, 0, 1)),
    Card("lidar", "Lidar", "part", slot="optics", credits=3, points=(0, 0, 2)),
    Card("hawk", "Hawk Eyes", "part", {fx.STEAL: 1}, slot="optics", credits=5, points=(0, 0, 3)),
    Card("seer", "Seer Array", "part", {fx.PACE: 1}, slot="optics", credits=8, points=(1, 0, 4)),
    Card("wires", "Twitch Wires", "part", {fx.REFLEX: 2}, slot="core", credits=1),
    Card("cage", "Roll Cage", "part", {fx.GUARD: 2}, slot="core", credits=1),
    Card("medic", "Auto-Medic", "part", {fx.ARMOUR: 1}, slot="core", credits=2),
    Card("reactor", "Fusion Heart", "part", {fx.DISTANCE: 2}, slot="core", credits=4, points=(1, 1, 0)),
)

KIT = (*ABILITIES, *WEAPONS)
CARDS = {card.key: card for card in (*TRAIT_CARDS, *KIT, *PARTS)}


def names(keys: tuple[str, ...]) -> str:
    return ", ".join([CARDS[key].name for key in keys])
