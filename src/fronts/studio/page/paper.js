// The sheet on the desk, with its zoom, pan and rulers.

import { arrowOf, byId, onDrag } from "./dom.js";
import { clamp } from "./format.js";
import { paintLayer } from "./ink.js";

const canvas = /** @type {HTMLCanvasElement} */ (byId("paper"));
const rulers = /** @type {HTMLCanvasElement} */ (byId("rulers"));
const rulerSize = 18;

/** Where the page's top left corner is on the stage, in px, and the px to a mm. */
export const camera = { x: 0, y: 0, zoom: 1, isFitted: true };
/** The names of the pens that are not shown. @type {Set<string>} */
export const hiddenPens = new Set();

/** @type {Picture | null} */
let picture = null;
/** While plotting, the ink so far, which lies over a faint `picture`. @type {Layer[] | null} */
let plotted = null;
/** What the ink limit has taken away, while that is shown. @type {Layer[]} */
let removed = [];
/** The last painting, which stands in while the camera moves. */
const painting = { canvas: document.createElement("canvas"), x: 0, y: 0, zoom: 1 };
let restTimer = 0;

/** @param {Point} mm @returns {Point} */
export const toStage = ([x, y]) => [camera.x + x * camera.zoom, camera.y + y * camera.zoom];
/** @param {Point} px @returns {Point} */
export const toPage = ([x, y]) => [(x - camera.x) / camera.zoom, (y - camera.y) / camera.zoom];

/** Clears a canvas, at the stage's size. @param {HTMLCanvasElement} own */
function cleared(own) {
  own.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  own.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  const context = /** @type {CanvasRenderingContext2D} */ (own.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** The rulers count mm from the canvas's centre, as the config does. @param {Picture} shown */
function paintRulers(shown) {
  const context = cleared(rulers);
  const step =
    [0.1, 0.5, 1, 5, 10, 20, 50, 100, 200, 500, 1000].find((mm) => mm * camera.zoom > 44) ?? 1000;
  context.font = "10px system-ui, sans-serif";
  for (const axis of [0, 1]) {
    const length = axis ? canvas.clientHeight : canvas.clientWidth;
    const zero = toStage(shown.center)[axis];
    context.fillStyle = "#e9e7e2";
    context.fillRect(0, 0, length, rulerSize);
    context.fillStyle = "#62656b";
    const tick = (step * camera.zoom) / 5;
    for (let i = Math.ceil((rulerSize - zero) / tick); zero + i * tick < length; ++i) {
      const size = i % 5 ? 3 : 9;
      context.fillRect(Math.round(zero + i * tick), axis ? 0 : rulerSize - size, 0.6, size);
      if (i % 5 === 0)
        context.fillText(
          String(Number(((i * step) / 5).toFixed(1))),
          zero + i * tick + 3,
          axis ? 15 : 11,
        );
    }
    context.transform(0, 1, -1, 0, rulerSize, 0);
  }
}

/** Shows the painting where the camera now is. */
function present() {
  const context = cleared(canvas);
  if (!picture) return;
  // The sheet's shadow is built up from its edges, since a blur of that size takes long.
  const [across, down] = picture.size.map((mm) => mm * camera.zoom);
  context.strokeStyle = "#00000006";
  context.lineJoin = "round";
  for (context.lineWidth = 18; context.lineWidth > 3; context.lineWidth -= 3)
    context.strokeRect(camera.x + 1, camera.y + 3, across - 2, down - 2);
  context.fillStyle = picture.paper;
  context.fillRect(camera.x, camera.y, across, down);
  const scale = camera.zoom / painting.zoom;
  const [width, height] = [painting.canvas.width, painting.canvas.height].map(
    (px) => (px / devicePixelRatio) * scale,
  );
  context.drawImage(
    painting.canvas,
    camera.x - painting.x * scale,
    camera.y - painting.y * scale,
    width,
    height,
  );
  paintRulers(picture);
  canvas.dispatchEvent(new Event("camera"));
}

/** @param {Point} size */
function fit([width, height]) {
  const room = [canvas.clientWidth - rulerSize, canvas.clientHeight - rulerSize];
  camera.zoom = Math.max(0.01, Math.min((room[0] - 36) / width, (room[1] - 36) / height));
  camera.x = rulerSize + (room[0] - width * camera.zoom) / 2;
  camera.y = rulerSize + (room[1] - height * camera.zoom) / 2;
}

export function repaint() {
  const context = cleared(painting.canvas);
  if (picture) {
    if (camera.isFitted) fit(picture.size);
    Object.assign(painting, camera);
    context.transform(camera.zoom, 0, 0, camera.zoom, camera.x, camera.y);
    context.fillStyle = picture.paper;
    context.fillRect(0, 0, ...picture.size);
    if (picture.image) context.drawImage(picture.image, 0, 0, ...picture.size);
    /** @type {Box} */
    const seen = [...toPage([0, 0]), ...toPage([canvas.clientWidth, canvas.clientHeight])];
    const pixel = 1 / (camera.zoom * devicePixelRatio);
    for (const layer of picture.layers) {
      if (plotted || !hiddenPens.has(layer.name)) paintLayer(context, layer, seen, pixel);
    }
    for (const layer of removed)
      paintLayer(
        context,
        { ...layer, color: "#ff1f8f", opacity: 1, width: Math.max(layer.width, 2 * pixel) },
        seen,
        pixel,
      );
    if (plotted) {
      context.globalAlpha = 0.84;
      context.fillRect(0, 0, ...picture.size);
      for (const layer of plotted) paintLayer(context, layer, seen, pixel);
    }
  }
  present();
}

/** @param {Picture | null} shown @param {Layer[] | null} inkSoFar */
export function showPicture(shown, inkSoFar = null) {
  picture = shown;
  plotted = inkSoFar;
  removed = [];
  repaint();
}

/** Marks lines over the picture, until another is shown. @param {Layer[]} layers */
export function showRemoved(layers) {
  removed = layers;
  repaint();
}

/** @param {number} x @param {number} y @param {number} zoom */
function moveCamera(x, y, zoom) {
  Object.assign(camera, { x, y, zoom, isFitted: false });
  present();
  clearTimeout(restTimer);
  restTimer = window.setTimeout(repaint, 120);
}

/** @param {number} factor @param {Point} about */
function zoomBy(factor, about = [canvas.clientWidth / 2, canvas.clientHeight / 2]) {
  const zoom = clamp(camera.zoom * factor, 0.05, 400);
  const [x, y] = toPage(about);
  moveCamera(about[0] - x * zoom, about[1] - y * zoom, zoom);
}

export function fitPaper() {
  camera.isFitted = true;
  repaint();
}

/** @typedef {() => ((by: Point, isLive: boolean) => void) | null} Diversion */
/** @type {Diversion} */
let diversion = () => null;
/** While `own` gives a function, that gets the drags that would pan. @param {Diversion} own */
export const divertDrags = (own) => void (diversion = own);

/** Where each finger on the paper is. @type {Map<number, Point>} */
const fingers = new Map();
/** A second finger has come, and not all have left since. */
let isPinching = false;
canvas.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
  isPinching = fingers.size > 1;
});
canvas.addEventListener("pointermove", (event) => {
  const from = fingers.get(event.pointerId);
  if (!from) return;
  fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
  const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
  const gapTo = (/** @type {number} */ x, /** @type {number} */ y) =>
    Math.hypot(x - (other?.[0] ?? 0), y - (other?.[1] ?? 0)) || 1;
  if (other) zoomBy(gapTo(event.offsetX, event.offsetY) / gapTo(...from), other);
});
canvas.addEventListener("pointerup", (event) => fingers.delete(event.pointerId));

/** @type {Point} */
let dragged = [0, 0];
onDrag(canvas, (by, isLive) => {
  if (isPinching) return void (dragged = isLive ? by : [0, 0]);
  const other = diversion();
  if (other) return other(by, isLive);
  moveCamera(camera.x + by[0] - dragged[0], camera.y + by[1] - dragged[1], camera.zoom);
  dragged = isLive ? by : [0, 0];
});
byId("stage").addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const { left, top } = canvas.getBoundingClientRect();
    zoomBy(2 ** (-clamp(event.deltaY, -100, 100) / (event.ctrlKey ? 100 : 300)), [
      event.clientX - left,
      event.clientY - top,
    ]);
  },
  { passive: false },
);
canvas.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  const arrow = arrowOf(event);
  if (arrow) moveCamera(camera.x - 40 * arrow[0], camera.y - 40 * arrow[1], camera.zoom);
  if (event.key === "+" || event.key === "=") zoomBy(1.5);
  if (event.key === "-") zoomBy(1 / 1.5);
  if (event.key === "0") fitPaper();
};
byId("zoom-in").onclick = () => zoomBy(1.5);
byId("zoom-out").onclick = () => zoomBy(1 / 1.5);
byId("zoom-fit").onclick = fitPaper;
new ResizeObserver(repaint).observe(canvas);
