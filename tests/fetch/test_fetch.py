"""`commfind fetch` against a local server that pages and fails as OpenAlex's documentation says. Works are invented."""

import gzip
import json
import logging
import random
import shlex
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from click.testing import CliRunner

from commfind.cli.fetch import fetch
from commfind.errors import CommfindError
from commfind.fetch.api import Api
from commfind.fetch.query import FIELDS, LATER_FIELDS
from commfind.fetch.state import State, open_state
from commfind.ingest.paths import find_files
from tests.ingest.samples import parse

KEY = "invented/key+123"
URL = "https://openalex.org/"
LAB = {"id": f"{URL}I1", "display_name": "Comet Lab", "country_code": "NO", "lineage": ["unread"]}
SEED_OPTIONS = ("--subfield", "2403", "--years", "1990-1991")


def invented_works():
    chance = random.Random(1)
    return {
        f"W{number}": {
            "id": f"{URL}W{number}",
            "doi": None,
            "title": f"Invented {'comet' if number % 7 == 0 else 'study'} {number}",
            "publication_year": 1990 + number % 4,
            "type": "article",
            "language": "en",
            "primary_topic": {"id": f"{URL}T{number % 5}", "subfield": {"id": f"{URL}subfields/{2403 + number % 3}"}},
            "authorships": [
                {"author": {"id": f"{URL}A{number % 50}", "display_name": "Jo Doe"}, "institutions": [LAB]}
            ],
            "primary_location": {"source": {"display_name": "Examples", "issn": ["unread"]}} if number % 9 else None,
            "biblio": {"volume": "3", "first_page": str(number)},
            "keywords": [{"display_name": "Comets", "score": 0.5}],
            "funders": [{"id": f"{URL}F1", "display_name": "Comet Trust", "ror": None}],
            "referenced_works": [f"{URL}W{cited}" for cited in chance.sample(range(1, 1520), 3) if cited != number],
            "abstract_inverted_index": {"Invented": [0]},
            "cited_by_count": 3,
            "mesh": ["never asked for"],
        }
        for number in range(1, 1500)
    }


WORKS = invented_works()
VALUES = {
    "primary_topic.subfield.id": lambda work: [work["primary_topic"]["subfield"]["id"]],
    "primary_topic.id": lambda work: [work["primary_topic"]["id"]],
    "type": lambda work: [work["type"]],
    "language": lambda work: [work["language"]],
    "openalex": lambda work: [work["id"]],
    "cites": lambda work: work["referenced_works"],
}


def short(ids):
    return {id_.rsplit("/", 1)[-1] for id_ in ids}


def listing(query):
    found = [work for work in WORKS.values() if query.get("search", "") in work["title"]]
    for name, value in (part.split(":") for part in query.get("filter", "").split(",") if part):
        if name == "publication_year":
            first, last = map(int, value.split("-"))
            found = [work for work in found if first <= work[name] <= last]
        else:
            wanted = set(value.split("|"))
            assert len(wanted) <= 100
            found = [work for work in found if short(VALUES[name](work)) & wanted]
    if "sample" in query:
        assert "cursor" not in query
        found = random.Random(query["seed"]).sample(found, min(len(found), int(query["sample"])))
    size = int(query["per_page"])
    assert size <= 100
    start = int(query.get("cursor", "*").strip("*=") or (int(query.get("page", 1)) - 1) * size)
    page = [{field: work[field] for field in query["select"].split(",")} for work in found[start : start + size]]
    cursor = f"{start + size}==" if "cursor" in query and page else None
    return {"meta": {"count": len(found), "next_cursor": cursor}, "results": page}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, query = self.server, dict(parse_qsl(urlsplit(self.path).query))
        with server.lock:
            if query.get("api_key") != KEY:
                status, headers, body = 401, {}, f"No such key in {self.path}"
            elif len(self.path) > 4094:
                status, headers, body = 400, {}, "Request URL too long"
            elif server.faults:
                status, headers, body = server.faults.pop(0)
            elif len(server.served) >= server.budget:
                status, headers, body = 429, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 7200}, "Spent"
            else:
                server.served.append(query)
                status, headers, body = 200, {"X-RateLimit-Limit": server.daily}, json.dumps(listing(query))
        if status:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as local:
        local.lock, local.served, local.faults, local.waits = threading.Lock(), [], [], []
        local.budget = local.daily = 10_000
        monkeypatch.setenv("OPENALEX_API_URL", f"http://127.0.0.1:{local.server_port}")
        monkeypatch.setenv("OPENALEX_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(Api, "_sleep", lambda _, seconds: local.waits.append(seconds))
        threading.Thread(target=local.serve_forever, args=[0.01]).start()
        yield local
        local.shutdown()


def invoke(folder, *options, answer="y\n"):
    return CliRunner().invoke(fetch, [*options, "--out", str(folder)], input=answer, catch_exceptions=False)


def fetched(folder):
    """The seeds, and the ids of all works with any repeats."""
    lines = [
        line for file in find_files(folder) for line in gzip.decompress((folder / file.name).read_bytes()).splitlines()
    ]
    return set((folder / ".seeds.txt").read_text().split()), sorted(json.loads(line)["id"] for line in lines)


def corpus_of(seeds):
    cited = short(id_ for seed in seeds for id_ in WORKS[seed]["referenced_works"])
    citing = {id_ for id_, work in WORKS.items() if short(work["referenced_works"]) & seeds}
    return seeds, sorted(URL + id_ for id_ in (seeds | cited | citing) & WORKS.keys())


SEEDS = {f"W{number}" for number in range(1, 1500) if number % 3 == 0 and number % 4 < 2}


def test_the_corpus_is_the_seeds_and_their_neighbours_each_once(tmp_path, server):
    output = invoke(tmp_path, *SEED_OPTIONS).output
    assert fetched(tmp_path) == corpus_of(SEEDS)
    assert f"Seeds:   {len(SEEDS)}\n" in output
    assert f"Citing:  up to about {3 * len(SEEDS)}\n" in output
    gone = short(id_ for seed in SEEDS for id_ in WORKS[seed]["referenced_works"]) - WORKS.keys()
    assert f"no longer lists them: {len(gone)} " in output
    assert {field for query in server.served for field in query["select"].split(",")} == set(FIELDS)


def test_a_run_finds_every_field_in_the_fetched_works(tmp_path):
    invoke(tmp_path, *SEED_OPTIONS, "--sample", "5")
    content = (tmp_path / "works-00001.jsonl.gz").read_bytes()
    record = next(record for record in parse(content)["exports"] if record["journal"])
    assert (record["journal"], record["keywords"], record["times_cited"]) == ("Examples", ["Comets"], "3")
    assert record["funders"] == [{"name": "Comet Trust", "id": "F1"}]
    assert record["bylines"][0]["affiliations"] == [
        {"text": None, "institution": "Comet Lab", "institution_id": "I1", "country": "NO"}
    ]
    assert b"unread" not in gzip.decompress(content)


def test_fields_are_added_to_an_older_corpus_across_stops(tmp_path, server, monkeypatch):
    def works():
        files = sorted(tmp_path.glob("works*"))
        return [[json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()] for file in files]

    monkeypatch.setattr("commfind.fetch._PAGES_PER_FILE", 4)
    invoke(tmp_path, *SEED_OPTIONS)
    whole = works()
    older = [[{name: work[name] for name in work if name not in LATER_FIELDS} for work in part] for part in whole]
    for file, part in zip(sorted(tmp_path.glob("works*")), older, strict=True):
        file.write_bytes(gzip.compress("".join(json.dumps(work) + "\n" for work in part).encode()))
    with open_state(tmp_path) as state:
        state.begin([], has_all_fields=None)
    assert "--add-fields" in invoke(tmp_path).output

    monkeypatch.delitem(WORKS, *short([whole[0][0]["id"]]))
    whole[0][0] = older[0][0]
    server.served.clear()
    server.budget, output = 0, ""
    while not output and server.budget < 99:
        server.budget += 2
        with suppress(CommfindError):
            output = invoke(tmp_path, "--add-fields").output
    assert len(whole) > 1
    assert works() == whole
    assert f"to the {sum(map(len, whole)) - 1:,} of them" in output
    assert len({json.dumps(query) for query in server.served}) == len(server.served) > 2
    assert "--add-fields" not in invoke(tmp_path).output


def test_topic_and_search(tmp_path):
    invoke(tmp_path, "--topic", f"{URL}T1", "--topic", "t2", "--search", "comet", "--type", "Article")
    assert fetched(tmp_path) == corpus_of({f"W{number}" for number in range(7, 1500, 7) if number % 5 in (1, 2)})


def test_a_sample_depends_on_its_seed_alone(tmp_path):
    for name, seed in (("a", "1"), ("b", "1"), ("c", "2")):
        invoke(tmp_path / name, *SEED_OPTIONS, "--sample", "130", "--seed", seed)
    seeds, _ = fetched(tmp_path / "a")
    assert len(seeds & SEEDS) == 130
    assert corpus_of(seeds) == fetched(tmp_path / "a") == fetched(tmp_path / "b") != fetched(tmp_path / "c")


def test_nothing_is_written_before_the_user_agrees(tmp_path, server):
    server.daily = 10
    assert "2.2 days of budget" in invoke(tmp_path / "works", *SEED_OPTIONS, "--estimate").output
    assert "--sample 113" in invoke(tmp_path / "works", *SEED_OPTIONS, answer="n\n").output
    assert not (tmp_path / "works").exists()


def test_a_spent_budget_stops_cleanly_and_no_page_is_paid_for_twice(tmp_path, server):
    server.budget = 3
    for _ in range(20):
        try:
            invoke(tmp_path, *(SEED_OPTIONS if server.budget == 3 else ()))
            break
        except CommfindError as error:
            stopped = str(error)
            assert not list(tmp_path.glob("works*"))
            server.budget += 3
    assert "budget is spent. It renews at midnight UTC, in 2.0 hours" in stopped
    assert fetched(tmp_path) == corpus_of(SEEDS)
    assert len({json.dumps(query) for query in server.served}) == len(server.served)
    assert server.waits == []


def test_an_interruption_resumes_and_a_finished_fetch_asks_for_nothing(tmp_path, server, monkeypatch):
    save = State.save

    def interrupted(*arguments, **options):
        if len(server.served) > 8:
            raise KeyboardInterrupt
        return save(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(State, "save", interrupted)
        assert invoke(tmp_path, *SEED_OPTIONS).exit_code == 130
    invoke(tmp_path, *SEED_OPTIONS)
    assert fetched(tmp_path) == corpus_of(SEEDS)
    server.budget = 0
    assert "commfind run" in invoke(tmp_path).output


def test_rate_limits_and_passing_faults_are_waited_out(tmp_path, server):
    server.faults = [
        (429, {"Retry-After": 5, "X-RateLimit-Remaining": 0}, ""),
        (429, {"X-RateLimit-Remaining": 900}, ""),
        (503, {}, ""),
        (200, {}, '{"meta": {"cou'),
        (None, {}, "the connection drops"),
    ]
    invoke(tmp_path, *SEED_OPTIONS)
    assert server.waits == [5, 2, 4, 8, 16]
    assert fetched(tmp_path) == corpus_of(SEEDS)


def test_the_key_is_in_no_file_log_or_message(tmp_path, server, caplog):
    caplog.set_level(logging.DEBUG)
    output = invoke(tmp_path / "a", *SEED_OPTIONS).output
    server.faults = [(500, {}, f"bad {KEY}")] * 7
    with pytest.raises(CommfindError, match="failed 7 times") as failure:
        invoke(tmp_path / "b", *SEED_OPTIONS)
    assert "api_key=KEY" in caplog.text
    assert "key+123" not in str(failure.value)
    assert "invented" not in output.replace(str(tmp_path), "") + caplog.text
    assert not any(b"invented" in path.read_bytes() for path in (tmp_path / "a").iterdir())


def test_a_wrong_key_is_named_but_not_shown(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "mistyped/key")
    with pytest.raises(CommfindError, match="Set OPENALEX_API_KEY") as failure:
        invoke(tmp_path, *SEED_OPTIONS)
    assert "mistyped" not in str(failure.value)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--years", "1990"], "Say which works are seeds"),
        (["--subfield", "immunology"], "--subfield immunology should be a subfield number"),
        (["--subfield", "2403", "--years", "1995-1985"], "--years 1995-1985 should name the earlier year first"),
        (["--add-fields"], "needs a folder that commfind fetch has filled"),
        (["--subfield", "1105"], "has no work"),
        (["--search", "comet " * 700], "--search is too long"),
    ],
)
def test_bad_options(tmp_path, options, message):
    with pytest.raises(CommfindError, match=message):
        invoke(tmp_path, *options)


def test_a_folder_in_other_use_is_refused(tmp_path):
    invoke(tmp_path / "a", *SEED_OPTIONS, "--sample", "5")
    with pytest.raises(CommfindError, match="other options: --subfield 2403 --years 1990-1991 --sample 5"):
        invoke(tmp_path / "a", *SEED_OPTIONS)
    with open_state(tmp_path / "a"), pytest.raises(CommfindError, match="Another fetch"):
        invoke(tmp_path / "a")
    with pytest.raises(CommfindError, match="holds other files"):
        invoke(tmp_path, *SEED_OPTIONS)
    (tmp_path / "a" / "works-00001.jsonl.gz").unlink()
    with pytest.raises(CommfindError, match="has lost works-00001"):
        invoke(tmp_path / "a")


def test_the_printed_command_runs_on_exactly_the_fetched_seeds(tmp_path, spark):
    from commfind.cli import main
    from commfind.opening import open_run
    from commfind.schema.tables import ARTICLES

    printed = invoke(tmp_path / "my works", *SEED_OPTIONS, "--language", "en").output.splitlines()[-1]
    with pytest.raises(SystemExit, match="0"):
        main(shlex.split(printed)[1:])
    run = open_run(tmp_path / "my works-run")
    assert {row["article_id"] for row in run.scan(ARTICLES).to_pylist() if row["seed"]} == SEEDS
    assert not any("seeds.txt" in note or "sqlite" in note for note in run.manifest["notes"])
