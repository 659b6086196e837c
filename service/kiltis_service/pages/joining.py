"""A page's modules as one script.

Each module becomes a function that awaits its imports and returns its exports. That means the same as the
module only for plain named imports and exports with no circle, so anything else is refused.
"""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

_IMPORT = re.compile(r'^(import|export) (?:\{([\w\s,]*)\} from )?"(\.[^"]+)";', re.MULTILINE)
# JSDoc names types in the same way.
_LATE_IMPORT = re.compile(r'(?<!typeof )\bimport\("(\.[^"]+)"\)(?!\.[A-Z])')
_EXPORT = re.compile(r"^export ((?:const|class|function\*?|async function\*?) (\w+))", re.MULTILINE)
_OTHER_SYNTAX = re.compile(r"""^\s*(import|export)\s*[\s{*"'](?!\s*[:=])|\bimport(\.meta|\((?!"\.))""", re.M)

_SCRIPT = """\
const $modules = {{
{modules}}};
const $started = new Map();
function $import(name) {{
  if (!$started.has(name)) $started.set(name, $modules[name]());
  return $started.get(name);
}}
await $import("{entry}");
"""


class Unjoinable(Exception):
    """The browser must load these modules itself."""


class _Module(NamedTuple):
    function: str
    exports: tuple[str, ...]
    imports: dict[str, set[str]]
    late_imports: list[str]


def join(entry: str, read: Callable[[str], str]) -> str:
    """`entry` with all that it imports. `read` gives a module's text by its path under assets/."""
    modules: dict[str, _Module] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in modules:
            modules[name] = module = _module(name, read(name))
            waiting += [*module.imports, *module.late_imports]
    for name, module in modules.items():
        for source, wanted in module.imports.items():
            if missing := wanted.difference(modules[source].exports):
                raise Unjoinable(f"{name} imports {', '.join(sorted(missing))}, which {source} lacks")
    try:
        TopologicalSorter({name: module.imports for name, module in modules.items()}).prepare()
    except CycleError as error:
        raise Unjoinable(f"these import each other: {', '.join(error.args[1])}") from None
    return _SCRIPT.format(modules="".join(module.function for module in modules.values()), entry=entry)


@lru_cache(maxsize=512)
def _module(name: str, text: str) -> _Module:
    opening: list[str] = []
    returned = {found[2]: found[2] for found in _EXPORT.finditer(text)}
    imports: dict[str, set[str]] = {}

    def resolved(path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))

    for keyword, listed, path in _IMPORT.findall(text):
        # Each is `name` or `name as alias`.
        aliases = {words[-1]: words[0] for each in listed.split(",") if (words := each.split())}
        imports.setdefault(resolved(path), set()).update(aliases.values())
        module = f'await $import("{resolved(path)}")'
        if keyword == "export":
            opening.append(f"{module};")
            returned |= {alias: f"({module}).{own}" for alias, own in aliases.items()}
        else:
            opening.append(f"const {_braced((own, alias) for alias, own in aliases.items())} = {module};")
    body = _EXPORT.sub(r"\1", _IMPORT.sub("", text)).replace("\nexport {};\n", "\n")
    if found := _OTHER_SYNTAX.search(body):
        raise Unjoinable(f"{name} has `{body[found.start() :].strip().splitlines()[0]}`")
    late_imports = [resolved(path) for path in _LATE_IMPORT.findall(body)]
    body = _LATE_IMPORT.sub(lambda found: f'$import("{resolved(found[1])}")', body)
    lines = [
        f'"{name}": async () => {{',
        *opening,
        body.strip(),
        f"return {_braced(returned.items())};",
        "},\n",
    ]
    return _Module("\n".join(lines), tuple(returned), imports, late_imports)


def _braced(fields: Iterable[tuple[str, str]]) -> str:
    return "{ " + ", ".join(key if key == value else f"{key}: {value}" for key, value in fields) + " }"
