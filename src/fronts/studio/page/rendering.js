// Keeps the picture up with the text: first a draft, and then the exact one.

import { setBrushedPhoto } from "./brush.js";
import { isChanging } from "./changes.js";
import { announce, doc, isOfAnSvg, on, setFault, source } from "./doc.js";
import { byId, inputById } from "./dom.js";
import { clamp } from "./format.js";
import { setHandles } from "./handles.js";
import { fitPaper, hiddenPens, showPicture } from "./paper.js";
import { ServerFault, ask, askPicture } from "./server.js";
import { setTurns } from "./turning.js";

const view = /** @type {HTMLSelectElement} */ (byId("view"));
const growth = inputById("growth");

/** Drafts are made coarser or finer, so that they take about this long. */
const draftMs = 70;
/** A draft that is older than this is cancelled for a newer one. */
const patienceMs = 700;
const playMs = 5000;

let coarseness = 2;
/** Counts what has been asked for, so that a late answer is known. */
let version = 0;
let shownVersion = 0;
/** @type {number | null} */
let draftStart = null;
let exactTimer = 0;
/** @type {number | null} */
let playStart = null;
/** @type {Picture | null} */
let latest = null;
let isCovered = false;
let wasMoving = false;

export const shownPicture = () => latest;

/** @param {string} text */
const showQuality = (text) => (byId("quality").textContent = isCovered ? "" : text);

/** Lets a plot have the paper, or takes it back. @param {boolean} covers */
export function coverPicture(covers) {
  if (isCovered === covers) return;
  isCovered = covers;
  showQuality("");
  if (!covers) showPicture(latest);
}

/** @param {object} wish @param {string} quality  @returns {Promise<Picture | null>} null unless it was shown */
async function draw(wish, quality) {
  if (!doc.name) return null;
  const own = version;
  const { layout } = doc;
  try {
    const picture = await askPicture("picture", { ...source(), ...wish });
    if (!picture || own < shownVersion) return null;
    shownVersion = own;
    latest = picture;
    if (!isCovered) showPicture(picture);
    for (const handle of picture.handles ?? []) handle.layout = layout;
    setHandles(!quality && view.value === "setup" ? [] : (picture.handles ?? []));
    if (own === version && !isChanging()) {
      setBrushedPhoto(picture.handles ?? []);
      setTurns(picture.handles ?? []);
    }
    showQuality(quality || (own < version ? "Draft" : ""));
    // Tests and the benchmark wait for this.
    byId("paper").dispatchEvent(
      new CustomEvent("ink", { detail: { isExact: !quality, isCurrent: own === version } }),
    );
    return picture;
  } catch (error) {
    if (!(error instanceof ServerFault)) throw error;
    if (own !== version) return null;
    setFault(error.fault);
    showQuality(latest ? "Last good picture" : "");
    return null;
  }
}

async function drawExact() {
  const own = version;
  const picture = await draw({ view: view.value }, "");
  if (!picture || own !== version) return;
  picture.report = await ask("picture", { ...source(), isForFigures: true });
  if (picture.report && own === version) announce("exact", picture);
}

async function drawDraft() {
  const own = version;
  const start = (draftStart = performance.now());
  const grown = growth.valueAsNumber;
  const picture = await draw(
    { coarseness, growth: grown },
    grown < 1 ? `Draft, ${Math.round(100 * grown)}% grown` : "Draft",
  ).finally(() => {
    if (draftStart === start) draftStart = null;
  });
  const ratio = (performance.now() - start) / draftMs;
  if (picture && grown === 1 && (ratio > 1.3 || ratio < 0.6))
    coarseness = clamp(coarseness * ratio ** 0.6, 1, 4);
  if (draftStart !== null) return;
  if (own !== version) drawDraft();
  else if (playStart !== null) playOn();
  else if (picture && grown === 1)
    exactTimer = window.setTimeout(drawExact, doc.isMoving ? 350 : 0);
}

function refresh() {
  ++version;
  clearTimeout(exactTimer);
  byId("figures").classList.add("stale");
  // A drag has just had its drafts, and another would only hold up the exact picture.
  const endsDrag = wasMoving && !doc.isMoving && draftStart === null;
  wasMoving = doc.isMoving;
  if (endsDrag) drawExact();
  else if (draftStart === null || performance.now() - draftStart > patienceMs) drawDraft();
}

/** @param {number | null} start */
function setPlaying(start) {
  playStart = start;
  byId("play").textContent = start === null ? "Play" : "Stop";
}

function playOn() {
  growth.valueAsNumber = clamp((performance.now() - (playStart ?? 0)) / playMs, 0.01, 1);
  if (growth.valueAsNumber === 1) setPlaying(null);
  refresh();
}

function changeView() {
  growth.valueAsNumber = 1;
  ++version;
  showQuality("Drawing…");
  drawExact();
}

/** Shows the whole picture as it will be plotted. */
export function showInkView() {
  if (view.value === "ink" && growth.valueAsNumber === 1) return;
  view.value = "ink";
  setPlaying(null);
  changeView();
}

byId("play").onclick = () => {
  const grown = growth.valueAsNumber % 1;
  setPlaying(playStart === null ? performance.now() - grown * playMs : null);
  if (playStart !== null) playOn();
};
growth.oninput = () => {
  setPlaying(null);
  refresh();
};
view.onchange = changeView;
on("text", () => {
  if (playStart === null) growth.valueAsNumber = 1;
  refresh();
});
// A drag that ends where it last was changes no text.
on("rest", () => {
  if (wasMoving && draftStart === null) refresh();
  wasMoving = false;
});
on("form", () => {
  const hasPhoto = JSON.stringify(doc.keys).includes('"name":"gamma"');
  for (const option of view.options) {
    option.disabled = (isOfAnSvg() && option.index > 2) || (option.value === "target" && !hasPhoto);
  }
});
on("open", () => {
  shownVersion = ++version;
  draftStart = latest = null;
  coarseness = 2;
  view.value = "ink";
  hiddenPens.clear();
  setPlaying(null);
  setHandles([]);
  showPicture(null);
  fitPaper();
  showQuality("Drawing…");
});
