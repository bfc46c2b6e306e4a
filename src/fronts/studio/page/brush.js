// Strokes on a photo's subject and on its background, between which the photo is cut.

import { change } from "./changes.js";
import { doc, on, source } from "./doc.js";
import { byId, fill, inputById, svgElement } from "./dom.js";
import { clamp, rounded, toToml } from "./format.js";
import { toPage, toStage } from "./paper.js";
import { idOf, photoInHand, sceneNumberOf, startsWith } from "./parts.js";
import { askBlob } from "./server.js";

/** @typedef {"keep" | "drop"} Side */
const sides = /** @type {const} */ (["keep", "drop"]);
const layer = byId("brush");

/** @type {Handle[]} */
let known = [];
/** The handle of the photo in hand. @type {Handle | undefined} */
let photo;
/** @type {Side | null} */
let side = null;
/** The stroke under way, in shares of the photo. @type {Point[]} */
let stroke = [];
/** Those that are made and not drawn yet are here too. @type {Record<Side, Point[][]>} */
let strokes = { keep: [], drop: [] };
/** The photo itself, which shows what has been cut away. */
const backdrop = { address: "", key: "" };

/** @param {Point} px @returns {Point} */
function sharesAt(px) {
  const { crop = [0, 0, 1, 1], box = [0, 0, 1, 1] } = photo ?? {};
  const [x, y] = toPage(px).map((mm, i) => {
    const part = clamp((mm - box[i]) / (box[i + 2] - box[i]), 0, 1);
    return rounded(crop[i] + part * crop[i + 2], 0.001);
  });
  return [x, y];
}

/** @param {Point[]} points @param {Side} own */
function pathOf(points, own) {
  const { crop = [0, 0, 1, 1], box = [0, 0, 1, 1] } = photo ?? {};
  const places = [points[0], ...points].map((shares) => {
    const [x, y] = shares.map(
      (s, i) => box[i] + ((s - crop[i]) / crop[i + 2]) * (box[i + 2] - box[i]),
    );
    return toStage([x, y]);
  });
  return svgElement("path", { class: own, d: `M${places.join("L")}` });
}

function show() {
  byId("photo-tools").hidden = !photo;
  for (const own of sides) byId(`${own}-brush`).setAttribute("aria-pressed", String(side === own));
  inputById("clear-brush").disabled = strokes.keep.length + strokes.drop.length === 0;
  byId("stage").classList.toggle("brushing", Boolean(side && photo));
  if (!side || !photo?.box) return fill(layer);
  const [x, y] = toStage([photo.box[0], photo.box[1]]);
  const [right, bottom] = toStage([photo.box[2], photo.box[3]]);
  const place = { x, y, width: right - x, height: bottom - y };
  fill(
    layer,
    backdrop.address && svgElement("image", { href: backdrop.address, ...place }),
    ...sides.flatMap((own) => strokes[own].filter((s) => s.length).map((s) => pathOf(s, own))),
    stroke.length > 0 && pathOf(stroke, side),
  );
}

async function loadBackdrop() {
  const key = JSON.stringify([doc.name, doc.stamp, photo?.path, photo?.crop]);
  if (!side || !photo || key === backdrop.key) return;
  const png = await askBlob("thumbnail", {
    ...source(),
    isPhoto: true,
    scene: sceneNumberOf(photo.path),
  });
  if (!png) return;
  URL.revokeObjectURL(backdrop.address);
  Object.assign(backdrop, { address: URL.createObjectURL(png), key });
  show();
}

/** @param {Handle[]} handles */
export function setBrushedPhoto(handles) {
  known = handles;
  const own = photoInHand();
  photo = handles.find(
    (handle) => handle.type === "crop" && own && startsWith(handle.path, own.path),
  );
  strokes = { keep: photo?.keep ?? [], drop: photo?.drop ?? [] };
  show();
  loadBackdrop();
}

/** @param {Side} own */
const pathTo = (own) => [...(photo?.path.slice(0, -1) ?? []), own];

/** @param {PointerEvent} event */
function extend(event) {
  const { left, top } = layer.getBoundingClientRect();
  const next = sharesAt([event.clientX - left, event.clientY - top]);
  const last = stroke.at(-1);
  const step = 0.02 * (photo?.crop[2] ?? 1);
  if (!last || Math.hypot(next[0] - last[0], next[1] - last[1]) > step) stroke.push(next);
  show();
}

layer.onpointerdown = (/** @type {PointerEvent} */ event) => {
  if (event.button !== 0 || !side) return;
  layer.setPointerCapture(event.pointerId);
  layer.onpointermove = extend;
  extend(event);
};
layer.addEventListener("lostpointercapture", () => {
  layer.onpointermove = null;
  if (side && photo && stroke.length > 0) {
    strokes[side] = [...strokes[side], stroke];
    change([{ path: pathTo(side), toml: toToml(stroke), append: true }], false, photo.layout);
  }
  stroke = [];
  show();
});
for (const own of sides) {
  byId(`${own}-brush`).onclick = () => {
    side = side === own ? null : own;
    show();
    loadBackdrop();
  };
}
byId("clear-brush").onclick = () =>
  change(
    sides.filter((own) => strokes[own].length).map((own) => ({ path: pathTo(own) })),
    false,
    photo?.layout,
  );
byId("paper").addEventListener("camera", show);
for (const topic of /** @type {const} */ (["form", "selection"]))
  on(
    topic,
    () =>
      idOf(photo?.path.slice(0, -1) ?? []) === (photoInHand()?.id ?? "") || setBrushedPhoto(known),
  );
on("open", () => {
  side = null;
  Object.assign(backdrop, { address: "", key: "" });
  setBrushedPhoto([]);
});
