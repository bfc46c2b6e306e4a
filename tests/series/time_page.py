#!/usr/bin/python3 -B
"""time_page.py BUILD

Times the opening of a page of 1,000 drawings from disk, in headless Chromium, until it is painted.
"""

import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from studio.studio import Studio, new_browser  # noqa: E402

PAINTED = "requestAnimationFrame(() => setTimeout(() => arguments[0](performance.now())))"


def main(build: str) -> None:
    with new_browser() as browser:
        place = Studio(build, browser)
        (place.folder / "a.toml").write_text("[magnets]\n[[family]]\nname = 'a'\ncount = 20\n")
        place.command("batch", "a.toml", "--seeds", "1..1000", "--format", "svg", "-o", "d")
        times = []
        for _ in range(5):
            browser.get("about:blank")
            browser.get((place.folder / "d/index.html").as_uri())
            times.append(browser.execute_async_script(PAINTED))
        place.close()
    print(f"a page of 1,000 drawings opens in {statistics.median(times):.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
