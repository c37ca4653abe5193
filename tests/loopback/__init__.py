"""A Discord on 127.0.0.1 for the real process: for kills, faults, nonces and load, which simcord cannot do.

It speaks plain HTTP, answers at once, and checks neither permissions nor the limits of a single route.
"""
