"""The rules and cards that `/rules` looks up."""

TOPICS = {"Cyborg Rally": "Cyborgs skate laps of a dealt track and fight over one ball. Most VP wins."}
