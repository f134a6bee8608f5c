"""What questions about a script's prints are built from."""

from typing import Any


def _as_printed(value: Any) -> Any:
    """A number, a dict of the numbers in a small container, or a string."""
    if _is_number(value) or isinstance(value, str):
        return value
    if _is_mapping(value):
        return {repr(key): value[key] for key in value} if len(value) <= 64 else {}
    if _has_member(value, "_apply_library") and not _has_member(value, "_replace_items"):
        return {}
    if _has_member(value, "_replace_items") or isinstance(value, (list, tuple)):
        return {repr(place): value[place] for place in range(len(value) if len(value) <= 64 else 0)}
    return {}


def _number(value: Any) -> Any:
    return value if _is_number(value) else ""


def _as_label(value: Any) -> Any:
    return "" if isinstance(value, dict) else value


def _printed_sort(value: Any) -> str:
    """A word, or a line for each part that is a number."""
    if _is_number(value):
        return "number"
    return "text" if isinstance(value, str) else "".join(f"{key}\n" for key in value if _is_number(value[key]))
