import pytest

from commfind.files import LocalFiles
from commfind.written import Writer


@pytest.fixture
def said():
    return []


@pytest.fixture
def writer(said):
    return Writer(LocalFiles(), said.append)


def visible(folder):
    return {file.name: file.read_text() for file in folder.glob("[!.]*")}


def test_our_own_file_is_replaced_and_removed_without_a_word(writer, said, tmp_path):
    for content in (b"one", b"two"):
        writer.write(f"{tmp_path}/a.csv", content)
    assert visible(tmp_path) == {"a.csv": "two"}
    writer.remove(f"{tmp_path}/a.csv")
    assert (visible(tmp_path), said) == ({}, [])


def test_each_version_of_the_users_is_kept(writer, said, tmp_path):
    for edit in ("never ours", "edited"):
        (tmp_path / "a.csv").write_text(edit)
        writer.write(f"{tmp_path}/a.csv", b"ours")
    assert visible(tmp_path) == {"a.csv": "ours", "a.kept-1.csv": "never ours", "a.kept-2.csv": "edited"}
    assert "a.kept-2.csv" in said[1]


def test_a_crash_between_record_and_file_leaves_the_file_ours(writer, said, tmp_path):
    for content in (b"one", b"two"):
        writer.write(f"{tmp_path}/a.csv", content)
    (tmp_path / "a.csv").write_bytes(b"one")
    writer.write(f"{tmp_path}/a.csv", b"three")
    assert (visible(tmp_path), said) == ({"a.csv": "three"}, [])
