import os

import pytest

from commfind import CommfindError
from commfind.files import LocalFiles
from commfind.ingest.paths import find_files
from commfind.written import Writer


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("a.txt", "sub/b.txt"):
        (tmp_path / name).write_text("1 2")
    return tmp_path


def names(*arguments, **options):
    return [file.name for file in find_files(*arguments, **options)]


@pytest.mark.parametrize("pattern", ["", "*", "*.txt", "gone.txt", "**/*.txt"])
def test_a_dangling_link_is_named(folder, pattern):
    (folder / "gone.txt").symlink_to(folder / "unmounted/export.txt")
    with pytest.raises(CommfindError, match=r"gone\.txt is a link to .*unmounted"):
        find_files(folder / pattern)


@pytest.mark.parametrize("pattern", ["", "*", "sub", "*/*.txt", "**/*.txt", "sub/*.txt"])
def test_a_folder_that_cannot_be_read_is_named(folder, pattern, monkeypatch):
    # Permissions do not bind root, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda path, mode: not path.rstrip("/").endswith("sub"))
    with pytest.raises(CommfindError, match=r"sub/? cannot be read"):
        find_files(folder / pattern)


def test_an_editors_lock_and_a_link_back_up_do_no_harm(folder):
    (folder / ".#a.txt").symlink_to("user@host.123")
    (folder / "sub/up").symlink_to(folder)
    assert names(folder) == ["a.txt", "b.txt"]


def test_a_result_is_input_only_where_it_is_named(folder):
    Writer(LocalFiles(), print).write(f"{folder}/clusters.txt", b"1\t1")
    notes = []
    assert names(folder, note=notes.append) == names(f"{folder}/**/*.txt") == ["a.txt", "b.txt"]
    assert notes == ["Skipped: clusters.txt is a result of commfind, not input."]
    assert names(folder / "clusters.txt") == ["clusters.txt"]
    (folder / "clusters.txt").write_text("5 6")
    with pytest.raises(CommfindError, match="has been changed since"):
        find_files(folder)
