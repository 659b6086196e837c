"""The files that gather the games' folders for the pages. See assets/games/interface.js.

A browser cannot list a folder. These name every file that there is, so a page imports them all up front:
it asks for nothing that is missing, and needs nothing more once the network is gone.
"""

import json
from collections.abc import Mapping
from pathlib import Path

PARTS = ("lobby", "hosting", "table", "rules", "print", "chance")
GATHERED = ("games/names.js", "games/style.css", *(f"games/{part}.js" for part in PARTS))

_PART = """\
import {{ {part} as plain }} from "../plain/{part}.js";
{imports}
/** @type {{Map<string, Partial<typeof plain>>}} */
const own = new Map([{entries}]);

/** @type {{(game: string) => typeof plain}} */
export const {part}Of = (game) => ({{ ...plain, ...own.get(game) }});
"""


def gather(assets: Path, name: str, game_names: Mapping[str, str]) -> str:
    """The text of one of `GATHERED`. `game_names` is by id, in the order that the games are offered."""
    file = Path(name)
    if file.stem == "names":
        return (
            f"/** @type {{Record<string, string>}} */\nexport const GAME_NAMES = {json.dumps(game_names)};\n"
        )
    own = {game: path for game in game_names if (path := assets / "games" / game / file.name).is_file()}
    if file.suffix == ".css":
        return "\n".join(path.read_text(encoding="utf-8") for path in own.values())
    return _PART.format(
        part=file.stem,
        imports="".join(
            f'import {{ {file.stem} as own{n} }} from "./{game}/{file.name}";\n' for n, game in enumerate(own)
        ),
        entries=", ".join(f'["{game}", own{n}]' for n, game in enumerate(own)),
    )
