"""Holds request bodies to Discord's OpenAPI spec, if OPENAPI_SPEC names a copy of it.

That is specs/openapi.json in github.com/discord/discord-api-spec. Checking is too slow for a benchmark.
"""

import json
import os
import re
from functools import cache
from pathlib import Path

SPEC = os.environ.get("OPENAPI_SPEC")


def faults(requests):
    """What is wrong, in words. Each request is a method, a path such as "/channels/1", and a body."""
    return sorted({fault for request in requests if (fault := _fault(*request))})


def _fault(method, path, body):
    from jsonschema import Draft202012Validator

    fitting = [known for known, pattern in _patterns().items() if pattern.fullmatch(path)]
    route = min(fitting, key=lambda known: known.count("{"), default=None)  # "@me" before any id.
    if (operation := _spec()["paths"].get(route, {}).get(method.lower())) is None:
        return f"{method} {route or path}: there is no such route."
    if "requestBody" not in operation:
        return None
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator(schema | {"components": _spec()["components"]})
    error = max(
        _causes(validator.iter_errors(body)), key=lambda cause: len(cause.absolute_path), default=None
    )
    return error and f"{method} {route}: at {error.json_path}, {error.message[-300:]}"


def _causes(errors):
    """A value that fits none of several shapes fails once for each. The deepest failure tells most."""
    for error in errors:
        yield from _causes(error.context) if error.context else [error]


@cache
def _spec():
    spec = json.loads(Path(SPEC).read_text("utf-8"))
    # discord.py sends some ids as numbers, which Discord accepts.
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    # Discord's docs list media channels, which the spec leaves out.
    spec["components"]["schemas"]["ChannelTypes"]["oneOf"].append({"const": 16})
    return spec


@cache
def _patterns():
    return {route: re.compile(re.sub(r"\{\w+\}", "[^/]+", route)) for route in _spec()["paths"]}
