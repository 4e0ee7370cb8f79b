"""Frozen records, with no rules in them, and `replace`, which changes one."""

from typing import TYPE_CHECKING

# The two do the same, but mypy checks the names and types of fields only for the first.
if TYPE_CHECKING:
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["replace"]
