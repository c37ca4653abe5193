"""A Discord on 127.0.0.1 for the real process, for what simcord cannot do.

That is kills, faults, nonces and load, and the rules of threads, DMs and mentions. It speaks plain HTTP and
answers at once. Of the limits on single routes, it keeps only those on renaming threads and opening DMs.
"""
