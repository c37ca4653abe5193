"""Cyborg Rally: cyborgs skate laps of a dealt track and fight over one ball."""
