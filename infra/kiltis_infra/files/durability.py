"""Making files outlast a loss of power."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path


def sync_to_disk(path: Path) -> None:
    """A file's content, or a directory's entries."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        sync_descriptor(descriptor)
    finally:
        os.close(descriptor)


def sync_descriptor(descriptor: int) -> None:
    # On macOS, fsync stops at the drive's cache. Network drives refuse the full kind.
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):
            fcntl.fcntl(descriptor, full_sync)
            return
    os.fsync(descriptor)
