#!/usr/bin/python3 -B
"""benchmark.py BUILD [RELEASE_CHECKOUT]

Times a slider's move until new ink is on the screen, in headless Chromium, for each built-in
config. With a release's built checkout, it does the same for that one's configs in both studios.
Then it watches the server's memory over a thousand edits.
"""

import re
import statistics
import sys
from pathlib import Path

from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver

from studio import ROOT, Studio, new_browser

Times = tuple[float, float]  # ms to the draft, and to the exact picture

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


def time_config(studio: Studio, config: Path) -> Times:
    """The draft's median, and the time to the exact picture."""
    (studio.folder / config.name).write_text(config.read_text())
    studio.serve(config.name)
    studio.browser.get(studio.address)
    studio.find("#figures:not(.stale) h2")
    studio.click("Paper" if studio.browser.find_elements(By.ID, "parts") else "Page")
    drafts = [studio.browser.execute_async_script(MOVE, 1, False) for _ in range(5)]
    return statistics.median(drafts), studio.browser.execute_async_script(MOVE, 1, True)


def watch_memory(studio: Studio) -> None:
    studio.open("a.toml", (ROOT / "configs/magnets.toml").read_text())
    for edits in range(200, 1001, 200):
        studio.browser.execute_async_script(EDIT, 200)
        status = Path(f"/proc/{studio.server.pid}/status").read_text()
        print(f"after {edits} edits: {int(re.findall(r'VmRSS:.*?([0-9]+)', status)[0]) >> 10} MiB")


def time_all(browser: WebDriver, builds: list[str], configs: list[Path]) -> list[list[Times]]:
    """For each build. They take turns, so that a noisy minute falls on both."""
    times: list[list[Times]] = [[] for _ in builds]
    for config in sorted(configs):
        for build, own in zip(builds, times):
            studio = Studio(build, browser)
            own.append(time_config(studio, config))
            studio.close()
        print(f"{config.stem:16}", *(f"draft {own[-1][0]:5.0f} ms, exact {own[-1][1]:5.0f};"
                                     for own in times), flush=True)
    return times


def median_of(times: list[Times], column: int) -> float:
    return statistics.median(own[column] for own in times)


def main(build: str, release: str | None = None) -> None:
    with new_browser() as browser:
        browser.set_script_timeout(900)
        built_in, = time_all(browser, [build], list(ROOT.glob("configs/*.toml")))
        print(f"median draft {median_of(built_in, 0):.0f} ms, exact {median_of(built_in, 1):.0f}")
        if release:
            ours, theirs = time_all(browser, [build, f"{release}/build"],
                                    list(Path(release).glob("configs/*.toml")))
            print(f"against the release: draft {median_of(ours, 0) / median_of(theirs, 0):.2f}, "
                  f"exact picture {median_of(ours, 1) / median_of(theirs, 1):.2f}, "
                  f"slowest built-in draft {max(built_in)[0] / max(theirs)[0]:.2f}")
        studio = Studio(build, browser)
        watch_memory(studio)
        studio.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
