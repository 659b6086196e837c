"""A copy of the domain with more games in it, each added as a contributor would: a folder and a line."""

import shutil
from pathlib import Path

import kiltis_domain

DOMAIN = Path(kiltis_domain.__file__).parent
TOY_GAME = Path(__file__).parent / "toy_game"


def add_game(directory, source, name, replacing=()):
    """Give the environment in which `kiltis` has the game. `replacing` are pairs of text in its files."""
    package = directory / "kiltis_domain"
    if not package.exists():
        shutil.copytree(DOMAIN, package)
    folder = shutil.copytree(source, package / "games" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in folder.glob("*.py"):
        for old, new in replacing:
            file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    registry = package / "games" / "registry.py"
    lines = registry.read_text("utf-8").splitlines()
    (place,) = (number for number, line in enumerate(lines) if line.startswith("_FOLDERS = "))
    lines[place] = f'{lines[place].removesuffix(")")}, "{name}")'
    registry.write_text("\n".join(lines), "utf-8")
    return {"PYTHONPATH": str(directory)}
