"""The client, its settings, the life of the process, and the router."""
