"""A small file that holds a secret, and that only its owner can read."""

import tempfile
from pathlib import Path

from kiltis_infra.errors import StartupError
from kiltis_infra.files.durability import sync_to_disk
from kiltis_infra.files.saved_json import whole_text


def kept(path: Path, new_secret: str, *, replace: bool = False) -> str:
    """The secret in the file, which is made if it is missing. All who race get the winner's."""
    try:
        if replace or not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
                draft = Path(scratch, path.name)
                draft.touch(mode=0o600)
                draft.write_text(new_secret + "\n")
                sync_to_disk(draft)
                if replace:
                    draft.replace(path)
                else:
                    _link_unless_present(draft, path)
            sync_to_disk(path.parent)
        return whole_text(path.read_bytes()).strip()
    except OSError as error:
        raise StartupError(f"Cannot use {path}: {error.strerror}.") from None


def _link_unless_present(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)
    except FileExistsError:
        return
