import os
from time import time

import pytest

from engine import cache


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """Ours, two of other sources and one that is no cache, all long unused."""
    found = [tmp_path / name for name in ("0" * 16, "a" * 16, "b" * 16, "notes")]
    for folder in found:
        (folder / "english").mkdir(parents=True)
        os.utime(folder, (0, time() - cache.UNUSED_SECONDS - 60))
    monkeypatch.setattr(cache, "cache_folder", lambda: found[0])
    return found


def test_only_folders_of_other_sources_that_nobody_claims_are_pruned(folders, monkeypatch):
    with monkeypatch.context() as other_installation:
        other_installation.setattr(cache, "cache_folder", lambda: folders[1])
        assert cache.claim(folders[1] / "english")
    cache.prune()
    assert [folder.exists() for folder in folders] == [True, True, False, True]


def test_pruning_follows_no_link(folders, tmp_path):
    (tmp_path / ("c" * 16)).symlink_to(folders[-1])
    cache.prune()
    assert (folders[-1] / "english").exists()
