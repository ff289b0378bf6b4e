"""Where the model's files are, and how they get there."""

import logging
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NETWORK, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
CHECKSUMS = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    NETWORK: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}


class NoModelError(Exception):
    """Its text is a clause that says why."""


def cache_folder() -> Path:
    return user_cache_path("nextstar", appauthor=False)


def is_fetched() -> bool:
    return all((_model_folder() / name).exists() for name in CHECKSUMS)


def fetched() -> Path:
    """The cached folder, into which whatever is missing or damaged is first downloaded."""
    folder = _model_folder()
    if missing := [name for name in CHECKSUMS if not _is_intact(folder, name)]:
        logging.getLogger("nextstar").warning("Fetching the sentence model (23 MB), once.")
    for name in missing:
        _download(folder, name)
        if not _is_intact(folder, name):
            raise NoModelError("the sentence model's download has the wrong checksum")
    return folder


def verified(folder: Path) -> Path:
    """A folder of the user's own, which is never written to."""
    for name in CHECKSUMS:
        if not _is_intact(folder, name):
            # The folder is not named, since this may be posted.
            raise NoModelError(f"`model` is not auto, off or a folder with a true copy of {name}")
    return folder


def _model_folder() -> Path:
    return cache_folder() / "model"


def _is_intact(folder: Path, name: str) -> bool:
    try:
        return sha256((folder / name).read_bytes()).hexdigest() == CHECKSUMS[name]
    except OSError:
        return False


def _download(folder: Path, name: str) -> None:
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(
            REPOSITORY, name, revision=REVISION, local_dir=folder, force_download=True, token=False
        )
    except Exception as error:  # the client lets those of its own HTTP library through, too
        raise NoModelError("the sentence model could not be fetched from Hugging Face") from error
