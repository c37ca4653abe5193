"""Every field that is stored as JSON. `python -m tests.released.fields` writes them to fields.json."""

import json
from pathlib import Path

import msgspec
from msgspec import inspect

from data.settings import ServerSettings
from engine.core.match import Match, Move
from engine.host.delivery import Delivery
from engine.host.hosted import HostedGame
from engine.host.people import Preferences

FILE = Path(__file__).with_name("fields.json")
STORED = (HostedGame, Delivery, Preferences, Match, Move, ServerSettings)
REQUIRED = "required"


def describe(*structs):
    """By path, such as `HostedGame.seats[].clock.task`: its default, then each thing that it can hold."""
    found = {}
    for struct in structs:
        _kinds(inspect.type_info(struct), struct.__name__, found)
    return dict(sorted(found.items()))


def _kinds(kind, path, found):
    match kind:
        case inspect.UnionType():
            return [one for member in kind.types for one in _kinds(member, path, found)]
        case inspect.LiteralType():
            return list(map(repr, kind.values))
        case inspect.ListType():
            return [f"list of {one}" for one in _kinds(kind.item_type, f"{path}[]", found)]
        case inspect.DictType():
            keys = [f"keys of {one}" for one in _kinds(kind.key_type, path, found)]
            return keys + [f"values of {one}" for one in _kinds(kind.value_type, f"{path}[]", found)]
        case inspect.TupleType():
            items = (_kinds(item, f"{path}[{at}]", found) for at, item in enumerate(kind.item_types))
            return [f"({', '.join('|'.join(item) for item in items)})"]
        case inspect.StructType():
            for at, field in enumerate(kind.fields):
                inner = f"{path}.{f'{at}:' * kind.array_like}{field.encode_name}"
                found[inner] = [_default(field), *_kinds(field.type, inner, found)]
            return ["array" if kind.array_like else "object"]
    return [type(kind).__name__.removesuffix("Type").lower()]


def _default(field):
    if field.required:
        return REQUIRED
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return "its fields' defaults" if _is_plain(value) else f"= {msgspec.json.encode(value).decode()}"


def _is_plain(value):
    """Its own fields are described, and one more of them changes nothing."""
    fields = msgspec.structs.fields(value) if isinstance(value, msgspec.Struct) else None
    return bool(fields) and not any(field.required for field in fields) and value == type(value)()


def breaches(recorded, current):
    """What would stop a stored row from loading as it was meant."""
    for path, (default, *kinds) in recorded.items():
        if path not in current:
            yield f"{path} is gone"
        elif default not in (REQUIRED, current[path][0]):
            yield f"{path} has another default"
        elif not set(kinds) <= set(current[path][1:]):
            yield f"{path} has another type"
    owners = {path.rpartition(".")[0] for path in recorded}
    for path in current.keys() - recorded.keys():
        if current[path][0] == REQUIRED and path.rpartition(".")[0] in owners:
            yield f"{path} is new, and has no default"


if __name__ == "__main__":
    lines = [f"{json.dumps(path)}: {json.dumps(facts)}" for path, facts in describe(*STORED).items()]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
