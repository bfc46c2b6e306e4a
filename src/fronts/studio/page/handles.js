// What can be dragged on the paper.

import { change } from "./changes.js";
import { doc, on } from "./doc.js";
import { arrowOf, byId, element, fill, inputById, onDrag, refill, svgElement } from "./dom.js";
import { clamp, rounded, toToml } from "./format.js";
import { camera, toPage, toStage } from "./paper.js";
import { idOf as idOfPath, select, selectedPart, startsWith, valueIn } from "./parts.js";

/** @type {Handle[]} */
let handles = [];
/** Those that arrived during a drag. @type {Handle[] | null} */
let pending = null;
let isDragging = false;
/** The id of the handle that was last touched. */
let chosenId = "";

/** @typedef {{handle: Handle, corner: number, at: Point}} Grip  `corner` is -1, or one of a crop's four */

/** @param {Grip} grip */
const idOf = ({ handle, corner }) => `${(handle.path ?? handle.sizes[0].path).join(".")} ${corner}`;
/** @param {Handle} magnet @returns {Change[]} */
const pinOf = (magnet) => (magnet.needsPin ? [{ path: magnet.list, pin: true }] : []);
/** @param {Handle} handle @param {Change[]} changes */
const edit = (handle, changes, isLive = false) => change(changes, isLive, handle.layout);
/** @param {Handle} handle @param {Point} at */
const unitsAt = ({ origin, scale }, at) =>
  at.map((mm, i) => rounded((mm - origin[i]) / scale, 0.1 / scale));

/** @param {any} value @param {number} factor @returns {any} */
const scaled = (value, factor) =>
  Array.isArray(value)
    ? value.map((part) => scaled(part, factor))
    : Number((value * factor).toPrecision(4));

/** The crop that a drag of its middle or of a corner asks for. @param {Grip} grip @param {Point} to */
function cropAt({ handle, corner, at }, to) {
  const { crop, box = [0, 0, 1, 1] } = handle;
  const [xs, ys] = [0, 1].map((axis) => {
    const [start, size] = [crop[axis], crop[axis + 2]];
    const by = ((to[axis] - at[axis]) / (box[axis + 2] - box[axis])) * size;
    if (corner < 0) return [clamp(start - by, 0, 1 - size), size];
    if (corner & (1 << axis)) return [start, clamp(size + by, 0.02, 1 - start)];
    const moved = clamp(start + by, 0, start + size - 0.02);
    return [moved, start + size - moved];
  });
  // Rounding down keeps it within the photo.
  return [xs[0], ys[0], xs[1], ys[1]].map((share) => Math.floor(share * 1000 + 1e-6) / 1000);
}

/** @param {Grip} grip @param {Point} to @returns {Change[]} */
function changesFor(grip, to) {
  const { handle, at } = grip;
  if (handle.type === "crop") return [{ path: handle.path, toml: toToml(cropAt(grip, to)) }];
  if (handle.type === "point")
    return [...pinOf(handle), { path: handle.path, toml: toToml(unitsAt(handle, to)) }];
  const [now, before] = [to, at].map((p) =>
    p.map((mm, i) => Math.max(0.2, Math.abs(mm - handle.origin[i]))),
  );
  return handle.sizes.map(({ path, value }) => ({
    path,
    toml: toToml(
      handle.type === "stretch"
        ? now.map((mm, i) => scaled(value[i], mm / before[i]))
        : scaled(value, Math.hypot(...now) / Math.hypot(...before)),
    ),
  }));
}

/** Those of the selection. A scene has those of the shape that it lies in. @param {Handle[]} all */
function ofSelection(all) {
  const part = selectedPart();
  if (!part || part.kind === "back") return [];
  const window = part.kind === "scene" && valueIn(part.keys, "inside");
  return all.filter((handle) =>
    part.kind === "scene"
      ? handle.role === "shape" && [window, `size of ${window}`].includes(handle.label)
      : startsWith(handle.path ?? handle.sizes[0].path, part.path),
  );
}

const magnets = () => ofSelection(handles).filter((handle) => handle.role === "magnet");
const chosenMagnet = () =>
  magnets().find((handle) => idOf({ handle, corner: -1, at: handle.at }) === chosenId);

function flipMagnet() {
  const magnet = chosenMagnet();
  if (magnet)
    edit(magnet, [
      ...pinOf(magnet),
      { path: [...magnet.path.slice(0, -1), "power"], toml: toToml(-magnet.power) },
    ]);
}

function deleteMagnet() {
  const magnet = chosenMagnet();
  if (!magnet || magnet.count < 2) return;
  edit(magnet, [...pinOf(magnet), { path: magnet.path.slice(0, -1) }]);
  chosenId = "";
  byId("paper").focus();
}

/** It joins the selection's scene, or else the first that has magnets, and looks like its fellows. @param {Point} at */
function addMagnet(at) {
  const all = handles.filter((handle) => handle.role === "magnet");
  const scene = [...(selectedPart()?.scene.path ?? []), "magnets"];
  const fellow = chosenMagnet() ?? all.find((handle) => startsWith(handle.list, scene)) ?? all[0];
  if (!fellow) return;
  select(idOfPath(fellow.list.slice(0, -1)));
  const path = [...fellow.list, fellow.count];
  edit(fellow, [
    ...pinOf(fellow),
    {
      path,
      toml: toToml({ at: unitsAt(fellow, at), power: Math.abs(fellow.power), ...fellow.looks }),
    },
  ]);
  chosenId = `${[...path, "at"].join(".")} -1`;
}

/** @param {HTMLElement} knob @param {Point} at */
function place(knob, at) {
  const [x, y] = toStage(at);
  Object.assign(knob.style, { left: `${x}px`, top: `${y}px` });
}

function showChoice() {
  for (const knob of byId("handles").children)
    knob.classList.toggle("chosen", knob.getAttribute("data-id") === chosenId);
  byId("magnet-tools").hidden = magnets().length === 0;
  inputById("flip-magnet").disabled = !chosenMagnet();
  inputById("delete-magnet").disabled = (chosenMagnet()?.count ?? 0) < 2;
}

/** @param {Grip} grip */
function knobOf(grip) {
  const { handle, corner } = grip;
  const isMagnet = handle.role === "magnet";
  const isSizer = corner >= 0 || handle.sizes !== undefined;
  const label = corner >= 0 ? `crop, corner ${corner + 1}` : handle.label;
  const className = isMagnet
    ? `magnet ${handle.power > 0 ? "positive" : ""}`
    : isSizer
      ? "sizer"
      : "";
  const knob = element(
    "button",
    { className, title: label, "aria-label": label, "data-id": idOf(grip) },
    isMagnet && (handle.power > 0 ? "+" : "−"),
  );
  place(knob, grip.at);
  knob.onfocus = () => {
    chosenId = idOf(grip);
    showChoice();
  };
  onDrag(knob, (by, isLive) => {
    /** @type {Point} */
    const to = [grip.at[0] + by[0] / camera.zoom, grip.at[1] + by[1] / camera.zoom];
    isDragging = isLive;
    place(knob, to);
    // A crop would rescale the picture under the pointer, so it waits for the drop.
    if (corner >= 0 && isLive && handle.box) {
      const opposite = [handle.box[corner & 1 ? 0 : 2], handle.box[corner & 2 ? 1 : 3]];
      fill(byId("outlines"), boxOutline([opposite[0], opposite[1], ...to]));
    } else {
      edit(handle, changesFor(grip, to), isLive);
    }
    if (!isLive && pending) handles = pending;
  });
  let at = grip.at;
  knob.onkeydown = (event) => {
    const arrow = arrowOf(event);
    const mm = event.shiftKey ? 10 : 1;
    if (arrow) {
      at = [at[0] + mm * arrow[0], at[1] + mm * arrow[1]];
      place(knob, at);
      edit(handle, changesFor(grip, at));
    }
    if (event.key === "f") flipMagnet();
    if (event.key === "Delete" || event.key === "Backspace") deleteMagnet();
  };
  return knob;
}

/** @param {Box} box */
function boxOutline([left, top, right, bottom]) {
  const [a, b] = [toStage([left, top]), toStage([right, bottom])];
  return svgElement("path", { d: `M${a}H${b[0]}V${b[1]}H${a[0]}z` });
}

/** @param {Handle} handle */
function outlineOf({ at, radius, box, lineTo }) {
  const [cx, cy] = toStage(at);
  if (radius) return svgElement("circle", { cx, cy, r: radius * camera.zoom });
  if (lineTo) return svgElement("path", { d: `M${cx},${cy}L${toStage(lineTo)}` });
  return box && boxOutline(box);
}

/** @param {Handle} handle @returns {Grip[]} */
function gripsOf(handle) {
  if (handle.type === "turn") return [];
  const { box } = handle;
  const corners = handle.type === "crop" && box ? [0, 1, 2, 3] : [];
  return [
    { handle, corner: -1, at: handle.at },
    ...corners.map((corner) => ({
      handle,
      corner,
      at: /** @type {Point} */ ([box?.[corner & 1 ? 2 : 0], box?.[corner & 2 ? 3 : 1]]),
    })),
  ];
}

function showHandles() {
  const shown = inputById("show-handles").checked ? ofSelection(handles) : [];
  if (!isDragging) refill(byId("handles"), ...shown.flatMap(gripsOf).map(knobOf));
  fill(byId("outlines"), ...(isDragging && pending ? ofSelection(pending) : shown).map(outlineOf));
  showChoice();
}

/** A knob that is pressed must stay, or its drag would end. */
let isPressed = false;

/** @param {Handle[]} fresh */
export function setHandles(fresh) {
  pending = isPressed ? fresh : null;
  if (!isPressed) handles = fresh;
  if (!isPressed || isDragging) showHandles();
}

byId("handles").onpointerdown = () => (isPressed = true);
byId("handles").addEventListener("lostpointercapture", () => (isPressed = false));
byId("paper").addEventListener("camera", () => isPressed || showHandles());
byId("show-handles").onchange = showHandles;
byId("paper").ondblclick = (event) =>
  doc.fault || addMagnet(toPage([event.offsetX, event.offsetY]));
byId("add-magnet").onclick = () => {
  const { clientWidth, clientHeight } = byId("paper");
  // Each lands beside the last, and not on it.
  addMagnet(toPage([clientWidth / 2 + 26 * (magnets().length % 5), clientHeight / 2 + 30]));
};
byId("flip-magnet").onclick = flipMagnet;
byId("delete-magnet").onclick = deleteMagnet;
on("open", () => (chosenId = ""));
for (const topic of /** @type {const} */ (["form", "selection"]))
  on(topic, () => isPressed || showHandles());
