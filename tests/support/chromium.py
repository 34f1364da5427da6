"""Starting the system's Chromium, and auditing a page in it."""

import os
import shutil

from axe_playwright_python.base import AXE_SCRIPT

# The headless shell needs less than half the processor time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
PATH = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Fewer processes to pass messages between, and no optimising of scripts that run once.
_THRIFTY = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2", "--js-flags=--no-opt"]

# Filtered in the page, as handing over all that passed takes longer than the audit.
_AUDIT = """async (only) => {
    const found = await axe.run({...only, resultTypes: ["violations"], preload: false});
    return found.violations
        .filter((it) => ["serious", "critical"].includes(it.impact))
        .map((it) => `${it.id}: ${it.nodes[0].html.slice(0, 200)}`);
}"""


def launch(playwright):
    """With no GPU, which a machine that lacks one would emulate at great cost."""
    return playwright.chromium.launch(
        executable_path=PATH, args=[*QUIET, *_THRIFTY, "--disable-gpu"]
    )


def serious_findings(page, *rules):
    """What axe says of the page's accessibility, by these rules or by all."""
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_AUDIT, {"runOnly": list(rules)} if rules else {})
