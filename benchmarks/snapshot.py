"""A synthetic OpenAlex snapshot: `python -m benchmarks.snapshot OUT --works 2000000`.

A twentieth of the works belong to the graph of `--set graph.subjects=2403`. They cite within groups of a hundred,
of which a fifth are seeds. All other works cite each other.
"""

import gzip
import json
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

PART_WORKS = 50_000
URL = "https://openalex.org/"
_STRIDE, _GROUP, _SEEDS = 20, 100, 20
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_WORDS = [first + second + ending for first in _SYLLABLES for second in _SYLLABLES for ending in ("n", "tor")]


def make_work(number: int, works: int) -> dict[str, object]:
    chance = random.Random(number)
    group, member = divmod(number // _STRIDE, _GROUP)
    in_graph = number % _STRIDE == 0
    if in_graph:
        members = [*chance.sample(range(_SEEDS), 4), *chance.sample(range(_GROUP), 11)]
        cited = [(group * _GROUP + other) * _STRIDE for other in members]
    else:
        cited = [other | 1 for other in chance.choices(range(works), k=15)]  # odd, so outside the graph
    words = chance.choices(_WORDS, k=60) + chance.choices(random.Random(group).choices(_WORDS, k=30), k=40)
    index: dict[str, list[int]] = {}
    for place, word in enumerate(words):
        index.setdefault(word, []).append(place)
    people = [group * 50 + person for person in chance.sample(range(50), 3)]
    return {
        "id": _work_id(number),
        "doi": f"https://doi.org/10.5555/synthetic.{number}",
        "title": " ".join(words[-8:]).capitalize(),
        "publication_year": 1985 + number // _STRIDE % 11,
        "type": "article",
        "language": "en",
        "is_xpac": False,
        "primary_topic": {"subfield": {"id": f"{URL}subfields/{2403 if in_graph and member < _SEEDS else 1312}"}},
        "authorships": [
            {"author": {"id": f"{URL}A{5 * 10**9 + one}", "display_name": f"A. {_WORDS[one % len(_WORDS)].title()}"}}
            for one in people
        ],
        "referenced_works": [_work_id(other) for other in sorted(set(cited) - {number})],
        "abstract_inverted_index": index,
        "updated_date": "2026-08-01T00:00:00",
    }


def write_part(folder: Path, works: int, start: int) -> None:
    with gzip.open(folder / f"part_{start // PART_WORKS:04}.gz", "wt", compresslevel=1) as stream:
        numbers = range(start, min(start + PART_WORKS, works))
        stream.writelines(json.dumps(make_work(number, works)) + "\n" for number in numbers)


def _work_id(number: int) -> str:
    return f"{URL}W{10**9 + number}"


@click.command(help=__doc__)
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--works", default=2_000_000, show_default=True)
def main(out: Path, works: int) -> None:
    folder = out / "data" / "jsonl" / "works" / "updated_date=2026-08-01"
    folder.mkdir(parents=True)
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(write_part, folder, works), range(0, works, PART_WORKS)))
    (folder.parent / "manifest.json").write_text(json.dumps({"record_count": works}))


if __name__ == "__main__":
    main()
