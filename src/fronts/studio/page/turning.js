// A drag on the paper turns the camera or the light of a scene with depth.

import { change } from "./changes.js";
import { doc, on } from "./doc.js";
import { byId } from "./dom.js";
import { clamp } from "./format.js";
import { divertDrags } from "./paper.js";
import { sceneNumberOf, selectedPart } from "./parts.js";

const roles = ["camera", "light"];
const degreesPerPx = 0.4;

/** @type {Handle[]} */
let known = [];
/** Those of the selected scene, or else of the one in front. Each is `at` its azimuth and elevation. @type {Handle[]} */
let turns = [];
/** What a drag turns. With none, it pans. */
let role = "camera";
/** Where the drag that is under way began. @type {Point | null} */
let start = null;

const chosen = () => turns.find((turn) => turn.role === role);

/** @param {Point} by @param {boolean} isLive */
function turnBy([right, down], isLive) {
  const turn = chosen();
  if (!turn) return;
  const from = start ?? turn.at;
  start = isLive ? from : null;
  // The scene follows the pointer, and so the camera goes the other way. The light follows it too.
  const rate = role === "camera" ? -degreesPerPx : degreesPerPx;
  const azimuth = Math.round(from[0] + rate * right);
  const elevation = Math.round(clamp(from[1] - rate * down, -90, 90));
  /** @type {Point} */
  const to = [azimuth - 360 * Math.round(azimuth / 360), elevation];
  if (!isLive) turn.at = to;
  const changes = ["azimuth", "elevation"].map((key, i) => ({
    path: [...turn.path, key],
    toml: String(to[i]),
  }));
  change(changes, isLive, turn.layout);
}

function show() {
  byId("turn-tools").hidden = turns.length === 0;
  for (const own of roles) {
    byId(`turn-${own}`).hidden = !turns.some((turn) => turn.role === own);
    byId(`turn-${own}`).setAttribute("aria-pressed", String(role === own));
  }
}

/** @param {Handle[]} handles */
export function setTurns(handles) {
  known = handles;
  const all = handles.filter((handle) => handle.type === "turn");
  const scene = sceneNumberOf(selectedPart()?.scene.path ?? []);
  const own = all.find((turn) => sceneNumberOf(turn.path) === scene) ?? all.at(-1);
  turns = all.filter((turn) => turn.label === own?.label);
  show();
}

for (const own of roles) {
  byId(`turn-${own}`).onclick = () => {
    role = role === own ? "" : own;
    show();
  };
}
divertDrags(() => (chosen() && !doc.fault && byId("turn-tools").offsetParent ? turnBy : null));
on("selection", () => setTurns(known));
on("open", () => {
  role = "camera";
  setTurns([]);
});
