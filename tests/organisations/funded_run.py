"""The run with topics, with organisations added. Their names come from the functions that a real run uses."""

import json
from collections import Counter

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from commfind.opening import open_run
from commfind.organisations.institutions import mentions_in
from commfind.organisations.naming import Mention
from commfind.schema import tables
from tests.field_run import field_run
from tests.organisations.named import named_rows
from tests.tiny_run import FORMULA

FUNDERS = {
    "b1": "NSF",
    "b2": "US National Science Foundation (NSF)",
    "s1": "National Science Foundation",
    "a1": "Swiss National Science Foundation",
    "b3": "Halden Medical Trust (HMT)",
    "c1": FORMULA,
}
ADDRESSES = {
    "a1": "Univ Thornwick, Dept Hist, England",
    "a2": "University of California, Merced, USA",
    "a3": "UCLA, USA",
    "a4": "Ansel University, USA",
    "a5": "University of Ansel, USA",
    "b1": "Trinity Hall College, Ireland",
    "b2": "Trinity Hall College, Canada",
    "c1": "Olkeri Antiqu Author, Kenya",
}
_RECORDS = 15


def funded_run(folder):
    mentions = [(article, "funder", Mention(name)) for article, name in FUNDERS.items()]
    mentions += [(a, "institution", next(mentions_in(text, None, None, None))[0]) for a, text in ADDRESSES.items()]
    spellings = named_rows(Counter((role, mention) for _, role, mention in mentions))
    names = {Mention(**row["mention"]): row["name"] for row in spellings if row["mention"]}
    found = pd.DataFrame(
        [(article, role, names[mention]) for article, role, mention in mentions]
        + [(article, "country", mention.country) for article, _, mention in mentions if mention.country],
        columns=tables.ARTICLE_ORGANISATIONS.names,
    )
    counts = found.groupby(["role", "name"]).size().reset_index(name="articles")
    counts = counts.assign(known=counts["role"].map(found["role"].value_counts()), records=_RECORDS)
    leaders = [(2, "eq", FORMULA, 1, 1), (2, "wang", "王小明", 1, 2), (2, "oneil", "O'Neil", 3, 3)]
    leading = [
        (2, "funder", 2, "Halden Medical Trust (HMT)", 1, 3, 4, 1 / 3, 1 / 6, 2.0),
        (2, "funder", 1, "National Science Foundation", 2, 3, 4, 2 / 3, 1 / 2, 4 / 3),
    ]
    manifest = field_run(folder).manifest
    manifest["settings"]["organisations"] = {"enabled": True}
    for table, rows in (
        (tables.SPELLINGS, spellings),
        (tables.ARTICLE_ORGANISATIONS, found.to_dict("records")),
        (tables.ORGANISATIONS, counts.to_dict("records")),
        (tables.MERGED_IDS, [{"record_id": "early-a2", "article_id": "a2"}]),
        (tables.AUTHOR_TIERS, [dict(zip(tables.AUTHOR_TIERS.names, row, strict=False)) for row in leaders]),
        (tables.LEADING_ORGANISATIONS,
         [dict(zip(tables.LEADING_ORGANISATIONS.names, row, strict=True)) for row in leading]),
    ):  # fmt: skip
        place = f"tables/{table.name}/added"
        (folder / place).mkdir(parents=True)
        pq.write_table(pa.Table.from_pylist(rows, table.arrow), path := folder / place / "part.parquet")
        manifest["tables"].setdefault((table.of_all_kinds if table.per_kind else table).name, []).append(place)
        manifest["folders"][place] = {"files": {path.name: path.stat().st_size}, "digest": place, "kind": "topic"}
    (folder / "run.json").write_text(json.dumps(manifest))
    return open_run(folder)
