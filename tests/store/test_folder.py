import json
import time

import pytest

from commfind import CommfindError
from commfind.files import LocalFiles
from commfind.ingest.paths import find_files
from commfind.opening import open_run
from commfind.store import folder
from commfind.written import Writer

FILES = LocalFiles()
PART = "part-00000-5b5e1c1e-8f0a-4c58-9d57-0a1b2c3d4e5f-c000.snappy.parquet"


def touch(root, *names):
    for name in names:
        FILES.write(f"{root}/{name}", b"{}")


def listing(root):
    return sorted(file.path.removeprefix(f"{root}/") for file in FILES.under(str(root)))


@pytest.mark.parametrize("name", ["thesis.docx", "run.json", "deep/down/notes.txt"])
def test_somebody_elses_folder_is_refused_and_untouched(tmp_path, name):
    touch(tmp_path, name)
    with pytest.raises(CommfindError, match="commfind did not"):
        folder.claim(str(tmp_path), FILES)
    assert listing(tmp_path) == [name]


def test_sweeping_removes_only_what_spark_wrote_in_folders_no_longer_named(tmp_path):
    old, current = "tables/clusters/" + "a" * 16, "tables/clusters/" + "b" * 16
    kept = [
        f"{current}/{PART}",
        f"{old}/notes.txt",
        f"tables/mine/copy/{PART}",
        "tables/todo.txt",
        f"{old}/part-1.parquet",
    ]
    touch(tmp_path, *kept, f"{old}/{PART}", f"{old}/_SUCCESS", f"tables/labels/{'c' * 16}/_temporary/0/{PART}")
    folder.sweep(str(tmp_path), FILES, [current], [])
    assert listing(tmp_path) == sorted(kept)
    assert not (tmp_path / "tables/labels").exists()


def test_publishing_removes_outputs_that_the_run_no_longer_has(tmp_path):
    touch(tmp_path, "mine.svg")
    writer, possible = Writer(FILES, print), ["old.svg", "new.csv", "mine.svg"]
    folder.publish(str(tmp_path), writer, {"old.svg": b"x"}, possible)
    folder.publish(str(tmp_path), writer, {"new.csv": b"x"}, possible, {"a": 1})
    assert listing(tmp_path) == [".commfind-written/new.csv", "mine.svg", "new.csv", "run.json"]


def test_a_second_writer_is_refused(tmp_path):
    with folder.locked(str(tmp_path), FILES), pytest.raises(CommfindError, match="Another commfind"):
        folder.locked(str(tmp_path), FILES).__enter__()
    with folder.locked(str(tmp_path), FILES):
        pass


def test_a_lease_bars_others_while_it_is_renewed_and_expires_by_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "LEASE_SECONDS", 1.0)
    monkeypatch.setattr(folder, "is_remote", lambda path: True)
    touch(tmp_path, ".commfind/leases/of-a-killed-run")
    start = time.monotonic()
    with folder.locked(str(tmp_path), FILES):
        assert time.monotonic() - start > 0.9
        with pytest.raises(CommfindError, match="Another commfind"):
            folder.locked(str(tmp_path), FILES).__enter__()
    assert listing(tmp_path) == []


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "run.json").write_text(json.dumps({"format_version": 99, "commfind": "9.0"}))
    with pytest.raises(CommfindError, match=r"commfind 9\.0, in a newer format"):
        open_run(tmp_path)


def test_a_run_inside_an_input_folder_is_no_input(tmp_path):
    touch(
        tmp_path,
        "a [1].txt",
        "more/b.txt",
        ".DS_Store",
        "~$b.xlsx",
        "_SUCCESS",
        "results/communities.csv",
        "results/.commfind/README",
    )
    assert [file.name for file in find_files(tmp_path)] == ["a [1].txt", "b.txt"]
    assert [file.name for file in find_files(tmp_path / "a [1].txt")] == ["a [1].txt"]
    assert [file.name for file in find_files(f"{tmp_path}/*/*.txt")] == ["b.txt"]
    with pytest.raises(CommfindError, match="No file found"):
        find_files(tmp_path / "*.csv")
