"""The alias file, which has the last word on the names of institutions, funders and journals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from commfind.errors import CommfindError
from commfind.organisations.addresses import exact_form
from commfind.organisations.naming import Mention, Named, Votes


def read_aliases(rows: Iterable[Sequence[str | None]]) -> dict[str, str]:
    """The name for the `exact_form` of each alias. An empty name leaves the alias out of the results."""
    aliases: dict[str, str] = {}
    for alias, written in rows:
        name = (written or "").strip()
        if alias and aliases.setdefault(exact_form(alias), name) != name:
            raise CommfindError(
                f"organisations.aliases gives {alias!r} two names, {aliases[exact_form(alias)]!r} and {name!r}. "
                "Keep one of those rows."
            )
    for alias, name in aliases.items():
        seen = {alias}
        while (form := exact_form(name)) in aliases and aliases[form] != name:
            if form in seen:
                raise CommfindError(
                    f"organisations.aliases leads from {name!r} back to itself. Remove one of its rows."
                )
            seen.add(form)
            name = aliases[form]
        aliases[alias] = name
    return aliases


def with_aliases(
    counts: Mapping[Mention, int], named: Mapping[Mention, Named], aliases: Mapping[str, str]
) -> tuple[dict[Mention, Named], set[str]]:
    """The names as the aliases change them, and the aliases that were used.

    An alias is a name from the results, which moves with all its spellings, or else a spelling, which moves alone.
    """
    if not aliases:
        return dict(named), set()
    renamed, overruled, used = dict(_renamed(counts, named, aliases)), {}, set[str]()
    for mention in counts:
        name, country = named.get(mention, ("", mention.country))
        forms = (exact_form(text) for text in (mention.spelling, mention.source_name, name) if text)
        matching = [form for form in forms if form in aliases]
        used.update(matching)
        if name := aliases[matching[0]] if matching else renamed.get(name, name):
            overruled[mention] = Named(name, country)
    return overruled, used


def _renamed(
    counts: Mapping[Mention, int], named: Mapping[Mention, Named], aliases: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """An alias may lead to an organisation by any of its spellings, and the organisation then goes by that one."""
    owners = Votes[str, str]()
    for mention, (name, _) in named.items():
        for form in {exact_form(mention.spelling), exact_form(name)}:
            owners.add(form, name, counts[mention])
    for name in sorted(set(aliases.values()) - {""}):
        if exact_form(name) not in aliases and (owner := owners.clear_winner(exact_form(name))):
            yield owner, name
