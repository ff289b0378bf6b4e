"""Fetching and keeping. The model itself is tried in tests/real_model.py."""

import os
import subprocess
import sys
from hashlib import sha256
from importlib.util import find_spec
from types import SimpleNamespace

import huggingface_hub
import pytest

from bot import sentence_model
from bot.sentence_model import files, load_model, model_on_hand
from storage import vectors
from tests.town import repo_names
from tests.word_model import WordModel


@pytest.fixture
def hub(monkeypatch):
    """Serves `hub["body"]` as the model's one file, or fails if that is None."""
    hub = {"body": b"weights", "downloads": 0}

    def download(repository, name, *, local_dir, **options):
        hub["downloads"] += 1
        if hub["body"] is None:
            raise ConnectionError
        local_dir.mkdir(parents=True, exist_ok=True)
        (local_dir / name).write_bytes(hub["body"])

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(files, "CHECKSUMS", {"model": sha256(b"weights").hexdigest()})
    monkeypatch.setattr(sentence_model, "_loaded", {})
    monkeypatch.setattr(sentence_model, "find_spec", lambda name: object())
    monkeypatch.delenv("NEXTSTAR_MODEL")
    return hub


def test_it_is_fetched_once_and_again_if_it_is_damaged(hub):
    assert files.fetched() == files.fetched()
    assert hub["downloads"] == 1
    (files.fetched() / "model").write_bytes(b"weig")
    assert (files.fetched() / "model").read_bytes() == b"weights"


@pytest.mark.parametrize(
    ("body", "cause"), [(b"other", "wrong checksum"), (None, "not be fetched")]
)
def test_a_failure_is_explained_and_not_repeated_for_each_question(hub, body, cause):
    hub["body"] = body
    for _ in range(2):
        loaded = load_model("auto")
        assert loaded.model is None
        assert cause in loaded.note
    assert hub["downloads"] == 1


def test_off_or_a_folder_never_downloads(hub, tmp_path):
    assert "turned off" in load_model("OFF").note
    assert "folder with a true copy of model" in load_model(str(tmp_path)).note
    assert hub["downloads"] == 0


def test_picks_never_fetch_it_but_a_digest_after_a_dislike_does(hub, bot, clock, monkeypatch):
    stand_in = SimpleNamespace(MiniLM=lambda *_: WordModel())
    monkeypatch.setitem(sys.modules, "bot.sentence_model.minilm", stand_in)
    bot.run()
    bot("feedback", "--user", "ada", "dislike", repo_names("db")[-1])
    bot("recommend", "--user", "ada")
    assert hub["downloads"] == 0
    clock.advance(days=7)
    bot.run()
    assert hub["downloads"] == 1
    assert model_on_hand("auto").read


@pytest.mark.skipif(not find_spec("onnxruntime"), reason="this Python cannot run the model")
def test_the_runtime_starts_no_telemetry(tmp_path):
    """With telemetry, importing it leaves a device id and a session file."""
    env = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    env |= dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME"], str(tmp_path))
    subprocess.run([sys.executable, "-c", "import bot.sentence_model.minilm"], env=env, check=True)
    assert list(tmp_path.iterdir()) == []


def test_the_oldest_vectors_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "MOST_KEPT", 2)
    vectors.keep_vectors(tmp_path / "v", {b"a": b"1", b"b": b"2", b"c": b"3"})
    assert vectors.kept_vectors(tmp_path / "v", [b"a", b"b", b"c"]) == {b"b": b"2", b"c": b"3"}


def test_damage_to_kept_vectors_only_loses_them(tmp_path):
    path = tmp_path / "v"
    vectors.keep_vectors(path, {b"a": b"true vector"})
    path.write_bytes(path.read_bytes().replace(b"true", b"fake"))
    assert vectors.kept_vectors(path, [b"a"]) == {}
    path.write_bytes(b"rubbish" * 100)
    assert vectors.kept_vectors(path, [b"a"]) == {}
    vectors.keep_vectors(path, {b"a": b"1"})
    assert vectors.kept_vectors(path, [b"a"]) == {b"a": b"1"}
