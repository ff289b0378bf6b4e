"""The small sentence model that lets questions go by meaning, and not only by words."""

import os
import threading
import time
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from bot.sentence_model import files
from bot.sentence_model.files import NoModelError

if TYPE_CHECKING:
    from recommender.search.meaning import SentenceModel

# Both libraries report to their makers by default, ONNX Runtime as soon as it is imported.
# Only modules of this package import them, so this always runs first.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

AUTO, OFF = "auto", "off"
RETRY_SECONDS = 600  # after a failure, in a process that answers many questions


@dataclass(frozen=True)
class Loaded:
    model: "SentenceModel | None"
    note: str = ""  # for the reader, if there is none


_loaded: dict[str, tuple[Loaded, float]] = {}  # by setting, with the time of the attempt
_loading = threading.Lock()


def load_model(setting: str) -> Loaded:
    """Once a process. `setting` is auto, off or a folder, and NEXTSTAR_MODEL overrides it."""
    setting = _in_force(setting)
    with _loading:
        last, tried_at = _loaded.get(setting, (None, 0))
        if last is None or (last.model is None and time.monotonic() > tried_at + RETRY_SECONDS):
            try:
                last = Loaded(_open(setting))
            except NoModelError as error:
                last = Loaded(None, f"This answer rests on words, not meaning: {error}.")
            _loaded[setting] = last, time.monotonic()
        return last


def model_on_hand(setting: str) -> "SentenceModel | None":
    """For picks, which are made offline: it fetches only to replace a damaged copy."""
    is_missing = _in_force(setting) == AUTO and not files.is_fetched()
    return None if is_missing else load_model(setting).model


def _in_force(setting: str) -> str:
    setting = os.environ.get("NEXTSTAR_MODEL") or setting
    return setting.lower() if setting.lower() in (AUTO, OFF) else setting


def _open(setting: str) -> "SentenceModel":
    if setting == OFF:
        raise NoModelError("the sentence model is turned off")
    if find_spec("onnxruntime") is None:
        raise NoModelError("the sentence model needs onnxruntime, which is not installed")
    folder = files.fetched() if setting == AUTO else files.verified(Path(setting).expanduser())
    from bot.sentence_model.minilm import MiniLM

    return MiniLM(folder, files.cache_folder() / "vectors.db")
