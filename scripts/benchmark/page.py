"""Prints the seconds that a published page takes to its prompt, and that Pyodide alone takes: `PAGE RUNTIME`."""

import json
import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

page, runtime = map(Path, sys.argv[1:])
bare = page.with_name("bare.html")
bare.write_text(
    f"<body class=busy><script type=module>import {{loadPyodide}} from '{(runtime / 'pyodide.mjs').as_uri()}';"
    "await loadPyodide(); document.body.className = ''</script>"
)
UNTIL_READY = """new Promise((resolve) => new MutationObserver(() => {
    if (!document.body.classList.contains("busy")) resolve(performance.now() / 1000);
}).observe(document.body, {attributes: true}))"""


def seconds(playwright, path):
    """In a new browser, which has nothing cached."""
    flags = ["--disable-background-networking", "--allow-file-access-from-files"]
    with playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags) as browser:
        tab = browser.new_page()
        tab.goto(path.as_uri(), wait_until="domcontentloaded")
        return tab.evaluate(UNTIL_READY)


with sync_playwright() as playwright:
    pairs = [[seconds(playwright, path) for path in (page, bare)] for _ in range(5)]
print(json.dumps([*map(statistics.median, zip(*pairs, strict=True))]))
