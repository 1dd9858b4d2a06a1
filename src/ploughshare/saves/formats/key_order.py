"""JSON objects have no order, and tools sort them. But who is picked for which job, or which stock
is paid first, follows the order of a mapping, so an export writes that order out.
"""

from typing import Any

MARK = "#order"


def marked(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(marked, value))
    if not isinstance(value, dict):
        return value
    inner = {key: marked(each) for key, each in value.items()}
    # Commands and events are most of a journal, and their own fields are read by name.
    tagged = isinstance(value.get("type"), str)
    return inner if tagged or len(value) < 2 else inner | {MARK: list(value)}


def unmarked(value: Any) -> Any:
    """Keys that a mark does not list come last."""
    if isinstance(value, list):
        return list(map(unmarked, value))
    if not isinstance(value, dict):
        return value
    order = value.pop(MARK, [])
    if not (isinstance(order, list) and all(isinstance(key, str) for key in order)):
        raise ValueError(f"`{MARK}` is not a list of keys")
    return {key: unmarked(value[key]) for key in _in_order(value, order)}


def like(value: Any, model: Any) -> Any:
    """With its keys in the order that the model has them."""
    if not (isinstance(value, dict) and isinstance(model, dict)):
        return value
    return {key: like(value[key], model.get(key)) for key in _in_order(value, list(model))}


def _in_order(value: dict[str, Any], order: list[str]) -> dict[str, None]:
    return dict.fromkeys([*(key for key in order if key in value), *value])
