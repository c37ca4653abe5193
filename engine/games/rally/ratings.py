"""How much standing orders and computer players think of each ability and weapon, from simulation."""

_TIERS = {
    7: "clock field blink shield",
    6: "harpoon lance drill staff burner nanobots counter grapple gecko tractor",
    5: "axe hook bolas saw hammer whip surge phantom bolt retro shock oracle emp",
}
RATINGS = {key: rating for rating, keys in _TIERS.items() for key in keys.split()}
