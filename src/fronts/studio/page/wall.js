// A wall of pictures over the paper, for variations and for favourites. A click moves to one.

import { doc, inTurn, on, setText } from "./doc.js";
import { button, byId, element, fill, refill } from "./dom.js";
import { loadThumbnail } from "./server.js";

/** @typedef {{label: string, textOf: () => Promise<string | null> | string}} Tile */
/** @typedef {{title: string, tools: () => (Node | string | false)[], tiles: () => Tile[]}} Wall */

/** @type {Wall | null} */
let shown = null;
/** Counts the fillings, so that the pictures of an older one are given up. */
let round = 0;

/** @param {string} text */
export const moveTo = (text) => inTurn(() => setText(text));

export function showWallTools() {
  if (shown)
    refill(
      byId("wall-tools"),
      element("strong", {}, shown.title),
      ...shown.tools(),
      button("Close", () => showWall(null), { "data-id": "close" }),
    );
}

export async function fillWall() {
  const own = ++round;
  if (!shown) return fill(byId("wall-tiles"));
  showWallTools();
  const tiles = shown.tiles().map((tile, i) => {
    const image = element("img", { alt: "" });
    return {
      ...tile,
      image,
      card: element(
        "button",
        { "aria-label": tile.label, "data-id": i },
        image,
        element("small", {}, tile.label),
      ),
    };
  });
  byId("wall-tiles").style.setProperty("--columns", String(Math.ceil(Math.sqrt(tiles.length))));
  refill(byId("wall-tiles"), ...tiles.map(({ card }) => card));
  for (const { textOf, image, card } of tiles) {
    const text = await textOf();
    if (own !== round) return;
    if (text === null) continue;
    card.ariaCurrent = String(text === doc.text);
    card.onclick = () => moveTo(text);
    await loadThumbnail(image, { name: doc.name, text, slot: "wall", isLarge: tiles.length < 5 });
  }
}

/** @param {Wall | null} wall  null closes it, and so does the one that is open */
export function showWall(wall) {
  shown = wall === shown ? null : wall;
  byId("wall").hidden = !shown;
  byId("desk").classList.toggle("walled", Boolean(shown));
  fillWall();
}

byId("wall").onkeydown = (event) => void (event.key === "Escape" && showWall(null));
byId("show-plot").addEventListener("click", () => showWall(null));
on("form", fillWall);
on("selection", showWallTools);
on("open", () => showWall(null));
