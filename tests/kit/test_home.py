import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from wittyvoice.kit import home


def test_the_home_variable_moves_data_but_not_downloads(scratch_home, monkeypatch):
    monkeypatch.delenv("WITTYVOICE_CACHE")
    assert home.data_dir() == scratch_home
    assert not home.cache_dir().is_relative_to(scratch_home)


def test_an_empty_home_variable_is_no_folder(monkeypatch):
    monkeypatch.setenv("WITTYVOICE_HOME", "")
    assert home.data_dir().name == "wittyvoice"


def test_writing_makes_folders_and_leaves_no_draft(scratch_home):
    path = scratch_home / "deep" / "notes.txt"
    home.write_atomically(path, "é")
    assert path.read_bytes() == "é".encode()
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="permissions, links and pipes as Unix has them")
def test_writing_keeps_permissions_links_and_pipes(tmp_path):
    file, link, pipe = tmp_path / "file", tmp_path / "link", tmp_path / "pipe"
    file.touch(0o600)
    link.symlink_to(file)
    home.write_atomically(link, "new")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (True, b"new", 0o600)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        home.write_atomically(pipe, "new")
        assert reader.read() == b"new"


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "notes.txt"
    path.write_bytes(b"old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(home.FileError, match="No space left"):
        home.write_atomically(path, "new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "folder").touch()
    with pytest.raises(home.FileError, match="in the way"):
        home.write_atomically(tmp_path / "folder" / "notes.txt", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_from_any_editor(tmp_path, encoding, line_end):
    path = tmp_path / "notes.txt"
    path.write_bytes(f"Zoë{line_end}€{line_end}".encode(encoding))
    assert home.read_text(path) == "Zoë\n€\n"


@pytest.mark.parametrize(("content", "reason"), [(b"\0\1\2", "not text"), (b"a" * 101, "limit of 100")])
def test_what_is_no_small_text_is_refused(tmp_path, content, reason):
    (tmp_path / "notes.txt").write_bytes(content)
    with pytest.raises(home.FileError, match=reason):
        home.read_text(tmp_path / "notes.txt", max_bytes=100)


@pytest.mark.parametrize("path", [Path("nowhere.txt"), Path()])
def test_a_missing_file_or_a_folder_is_refused(path):
    with pytest.raises(home.FileError, match="cannot read"):
        home.read_text(path)


def test_a_file_that_a_scanner_holds_on_windows_is_waited_for_and_then_named(tmp_path, monkeypatch):
    replace, held = Path.replace, iter([True, True, False])

    def held_by_a_scanner(draft, target):
        if next(held, True):
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr(home, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "replace", held_by_a_scanner)
    home.write_atomically(tmp_path / "kept" / "a", "first")
    with pytest.raises(home.FileError, match="another program has it open"):
        home.write_atomically(tmp_path / "kept" / "a", "second")
    assert [path.read_bytes() for path in (tmp_path / "kept").iterdir()] == [b"first"]


@pytest.mark.skipif(os.name != "posix", reason="a link stands in for Windows' redirection")
def test_the_store_pythons_data_folder_is_shown_where_it_really_is(tmp_path, monkeypatch):
    real = tmp_path / "Packages/PythonSoftwareFoundation.Python.3.13_qbz5n2kfra8p0/LocalCache/Local"
    real.mkdir(parents=True)
    (tmp_path / "Local").symlink_to(real)
    monkeypatch.delenv("WITTYVOICE_HOME")
    monkeypatch.setattr(home.platformdirs, "user_data_path", lambda name, _: tmp_path / "Local" / name)
    assert not home.goes_with_python(home.data_dir())
    monkeypatch.setattr(home, "sys", SimpleNamespace(platform="win32"))
    assert home.data_dir() == real / "wittyvoice" and home.goes_with_python(home.data_dir())
