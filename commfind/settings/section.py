"""What all groups of settings share."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Section(BaseModel):
    """One TOML table. A field's `description` is its line in the manual."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


@dataclass(frozen=True)
class Before:
    """Marks a setting that an earlier release lacked, with the value that gives that release's behaviour."""

    value: Any


class _IsPath:
    """Marks a setting that names a file or folder."""


IS_PATH = _IsPath()
FilePath = Annotated[str | None, IS_PATH]
"""The report shows such a setting without its folders."""


def _as_words(value: Any) -> Any:
    items = value.split(",") if isinstance(value, str) else value if isinstance(value, list | tuple) else [value]
    return tuple(word for item in items if (word := str(item).strip()))


Words = Annotated[tuple[str, ...], BeforeValidator(_as_words)]
"""A list of strings, which may also be typed as one value or with commas: `2403` or `1105,2302`."""
