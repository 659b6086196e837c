"""axe-core's verdict on the screen that a page shows."""

import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

_PINNED = Path(__file__).parents[1] / "browser"
_RUN = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
}"""


@cache
def _script():
    with tempfile.TemporaryDirectory() as folder:
        for name in ("package.json", "package-lock.json"):
            shutil.copy(_PINNED / name, folder)
        quietly = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
        subprocess.run(["npm", "ci", *quietly], cwd=folder, check=True)
        return Path(folder, "node_modules", "axe-core", "axe.min.js").read_text(encoding="utf-8")


def serious_faults(page):
    # The pages' policy refuses a script tag, but does not bind the debugger.
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_script()} \n}}")
    return page.evaluate(_RUN)
