// The seed, and pictures of its neighbours.

import { change } from "./changes.js";
import { doc, isOfAnSvg, on, source } from "./doc.js";
import { byId, element, inputById, refill } from "./dom.js";
import { onTyped } from "./inputs.js";
import { loadThumbnail } from "./server.js";

const field = inputById("seed");
const largestSeed = 2n ** 63n - 1n;
let seed = 1n;
/** Counts the texts, so that the thumbnails of an older one are given up. */
let round = 0;

/** @param {bigint} wanted */
function setSeed(wanted) {
  if (wanted < 0n || wanted > largestSeed) return;
  seed = wanted;
  change([{ path: ["seed"], toml: String(seed) }]);
}

async function showNeighbours() {
  if (isOfAnSvg() || !doc.name) return;
  const own = ++round;
  const first = seed > 2n ? seed - 2n : 0n;
  const seeds = [0n, 1n, 2n, 3n, 4n, 5n, 6n]
    .map((step) => first + step)
    .filter((other) => other !== seed && other <= largestSeed);
  const images = seeds.map(() => element("img", { alt: "" }));
  refill(
    byId("neighbours"),
    ...seeds.map((other, i) =>
      element(
        "button",
        { onclick: () => setSeed(other), "aria-label": `Seed ${other}`, "data-id": i },
        images[i],
        String(other),
      ),
    ),
  );
  for (const [i, other] of seeds.entries()) {
    if (own === round && doc.name)
      await loadThumbnail(images[i], { ...source(), seed: String(other) });
  }
}

onTyped(field, (typed) =>
  change([{ path: ["seed"], toml: typed?.trim().replace(/^0+(?=\d)/, "") ?? "1" }]),
);
byId("previous-seed").onclick = () => setSeed(seed - 1n);
byId("next-seed").onclick = () => setSeed(seed + 1n);
byId("random-seed").onclick = () => setSeed(BigInt(Math.floor(Math.random() * 100_000)));
on("form", () => {
  const toml = doc.keys.find((key) => key.name === "seed")?.toml ?? "1";
  if (/^\d+$/.test(toml)) seed = BigInt(toml);
  if (field.dataset.isTyping !== "true") field.value = toml;
});
on("text", () => ++round);
on("exact", showNeighbours);
on("open", () => {
  byId("seeds").hidden = isOfAnSvg();
  refill(byId("neighbours"));
});
