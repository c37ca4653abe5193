from tests.cogs.conftest import club, config, pebbles  # noqa: F401
