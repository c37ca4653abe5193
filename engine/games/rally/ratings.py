"""How much standing orders and computer players think of each ability and weapon, from simulation."""

_TIERS = {
    7: "clock field palm grapple blink shield",
    6: "harpoon axe hook staff burner nanobots counter phantom bolas",
    5: "saw hammer lance drill whip surge gecko bolt retro shock oracle emp tractor",
}
RATINGS = {key: rating for rating, keys in _TIERS.items() for key in keys.split()}
