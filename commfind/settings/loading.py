"""From a TOML file and `key=value` overrides to checked settings."""

import difflib
import os
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from commfind.errors import CommfindError
from commfind.resources import resource
from commfind.settings import Settings
from commfind.settings.section import Before

Config = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None
Overrides = Iterable[str] | Mapping[str, Any]


def load_settings(config: Config = None, overrides: Overrides = ()) -> Settings:
    """The defaults, changed by each file or preset of `config` in turn, and then by `overrides`.

    Overrides are strings such as `"mcl.inflation=2"`, or a mapping with dotted or nested keys.
    """
    values: dict[str, Any] = {}
    for name in [config] if isinstance(config, str | os.PathLike) else config or ():
        values |= _read(_locate(name, Path()))
    values |= _flat(overrides) if isinstance(overrides, Mapping) else dict(map(_parse, overrides))
    return _checked(values)


def stored_settings(stored: Mapping[str, Any]) -> Settings:
    """The settings of a stored run. One that its release lacked takes the value that gives the same behaviour."""
    earlier = {
        key: mark.value for key, field in setting_fields() for mark in field.metadata if isinstance(mark, Before)
    }
    return _checked(earlier | _flat(stored))


def _checked(values: Mapping[str, Any]) -> Settings:
    nested: dict[str, Any] = {}
    for key, value in values.items():
        *sections, name = key.split(".")
        level = nested
        for section in sections:
            level = level.setdefault(section, {})
            if not isinstance(level, dict):
                raise CommfindError(f"Setting {section} has both a value and the key {key}. Remove one.")
        level[name] = os.fspath(value) if isinstance(value, os.PathLike) else value
    try:
        return Settings.model_validate(nested)
    except ValidationError as error:
        raise CommfindError(_explain(error, values)) from None


def setting_fields(section: type[BaseModel] = Settings) -> Iterator[tuple[str, Any]]:
    """Every dotted key with its declaration."""
    for name, field in section.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from ((f"{name}.{key}", inner) for key, inner in setting_fields(field.annotation))
        else:
            yield name, field


def _locate(config: str | os.PathLike[str], beside: Path) -> Path:
    presets = {path.stem: path for path in sorted(resource("conf").glob("*.toml"))}
    if (path := beside / Path(config).expanduser()).is_file():
        return path
    if str(config) in presets:
        return presets[str(config)]
    raise CommfindError(f"No settings file at {config}. Check the path, or name a preset: {', '.join(presets)}.")


def _read(path: Path, extended_by: tuple[Path, ...] = ()) -> dict[str, Any]:
    if path.resolve() in extended_by:
        raise CommfindError(f"{path} extends itself. Remove an `extends` line.")
    try:
        values = _flat(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise CommfindError(f"{path} is not TOML in UTF-8: {error}. Put text and year ranges in quotes.") from None
    if base := values.pop("extends", None):
        return _read(_locate(str(base), path.parent), (*extended_by, path.resolve())) | values
    return values


def _flat(values: Mapping[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in values.items():
        flat |= {f"{key}.{k}": v for k, v in _flat(value).items()} if isinstance(value, Mapping) else {key: value}
    return flat


def _parse(override: str) -> tuple[str, Any]:
    key, equals, text = (part.strip() for part in override.partition("="))
    if not (key and equals):
        raise CommfindError(f"--set {override} has no value. Write it as key=value, such as mcl.inflation=2.")
    # Plain values stay text until their setting's type is known, so that an id such as 0001.10 keeps its digits.
    if not text.startswith(("[", '"', "'")):
        return key, text
    try:
        return key, tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        raise CommfindError(f"--set {override} is no TOML list or string. Write a list as {key}=a,b.") from None


def _explain(error: ValidationError, values: Mapping[str, Any]) -> str:
    problems = [(".".join(map(str, problem["loc"])), problem) for problem in error.errors()]
    place, first = problems[0]
    key = next((key for key in values if f"{place}.".startswith(f"{key}.")), None)
    if first["type"] == "extra_forbidden" or (first["type"] == "model_type" and key):
        key = key or next(key for key in values if key.startswith(place))
        known = [name for name, _ in setting_fields()]
        same_name = [name for name in known if name.endswith(f".{key}")]
        nearest = difflib.get_close_matches(key, same_name or known, n=1, cutoff=0)[0]
        return f"Unknown setting {key}. The nearest is {nearest}."
    # A setting with several forms fails once for each.
    reasons = [problem["msg"] for at, problem in problems if at == place or (key and at.startswith(f"{key}."))]
    reason = ", or ".join(text.removeprefix("Value error, ").removeprefix("Input ") for text in reasons)
    if key:
        return f"Setting {key} = {values[key]!r} {reason}."
    return f"Settings{f' of {place}' if place else ''}: {reason}."
