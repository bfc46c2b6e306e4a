#!/usr/bin/python3 -B
"""benchmark.py BUILD [OTHER_INKFIELD]

Times a slider's move until new ink is on the screen, in headless Chromium, for each built-in
config. The times are set against `preview`, by the other binary if one is named. Then it watches
the server's memory over a thousand edits.
"""

import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from studio import ROOT, Studio, new_browser

# Gives the ms until the frame after the new ink, for a draft or for the exact picture.
MOVE = """
const [steps, isExact, done] = arguments;
const slider = document.querySelector('[data-id^="page.margin"][data-id$=" slider"]');
const start = performance.now();
document.getElementById("paper").addEventListener("ink", function seen({ detail, target }) {
  if (!detail.isCurrent || detail.isExact !== isExact) return;
  target.removeEventListener("ink", seen);
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
});
slider.stepUp(steps);
slider.dispatchEvent(new Event("input"));
if (isExact) slider.dispatchEvent(new Event("change"));
"""

EDIT = """
const [count, done] = arguments;
(async () => {
  const { doc, source } = await import("./doc.js");
  const { ask, askPicture } = await import("./server.js");
  for (let i = 0; i < count; ++i) {
    const changes = [{ path: ["magnets", "angle"], toml: String(60 + 30 * Math.random()) }];
    Object.assign(doc, await ask("change", { ...source(), changes }));
    await ask("form", source());
    await askPicture("picture", { ...source(), coarseness: 4 });
    if (i % 20 === 0) await askPicture("picture", { ...source(), view: "ink" });
  }
})().then(done);
"""


def preview_ms(inkfield: str, config: Path, folder: Path) -> float | None:
    """None for a config that this binary cannot draw."""
    start = time.perf_counter()
    run = subprocess.run([inkfield, "preview", config, "-o", folder / "a.png"], capture_output=True)
    return 1000 * (time.perf_counter() - start) if run.returncode == 0 else None


def time_config(studio: Studio, config: Path) -> tuple[float, float]:
    """The draft's median, and the time to the exact picture."""
    studio.open(config.name, config.read_text())
    studio.click("Page")
    drafts = [studio.browser.execute_async_script(MOVE, 1, False) for _ in range(5)]
    return statistics.median(drafts), studio.browser.execute_async_script(MOVE, 1, True)


def watch_memory(studio: Studio) -> None:
    studio.open("a.toml", (ROOT / "configs/magnets.toml").read_text())
    for edits in range(200, 1001, 200):
        studio.browser.execute_async_script(EDIT, 200)
        status = Path(f"/proc/{studio.server.pid}/status").read_text()
        print(f"after {edits} edits: {int(re.findall(r'VmRSS:.*?([0-9]+)', status)[0]) >> 10} MiB")


def main(build: str, other: str | None = None) -> None:
    previews, drafts, exacts = [], [], []
    with new_browser() as browser:
        browser.set_script_timeout(900)
        for config in sorted((ROOT / "configs").glob("*.toml")):
            studio = Studio(build, browser)
            preview = preview_ms(other or f"{build}/inkfield", config, studio.folder)
            draft, exact = time_config(studio, config)
            studio.close()
            print(f"{config.stem:16} draft {draft:5.0f} ms, exact {exact:5.0f}, "
                  f"preview {preview or float('nan'):5.0f}", flush=True)
            previews += [preview] if preview else []
            drafts.append(draft)
            exacts.append(exact)
        unit = statistics.median(previews)
        print(f"against the median preview of {unit:.0f} ms: "
              f"median draft {statistics.median(drafts) / unit:.2f}, "
              f"slowest draft {max(drafts) / unit:.2f}, "
              f"median exact picture {statistics.median(exacts) / unit:.2f}")
        studio = Studio(build, browser)
        watch_memory(studio)
        studio.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
