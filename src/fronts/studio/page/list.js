// The list of what is in the picture, and selecting on the paper.

import { offerThings } from "./adding.js";
import { canHide, duplicate, move, remove, rename, toggleHidden } from "./arranging.js";
import { doc, isOfAnSvg, keysMatch, on, source } from "./doc.js";
import { button, byId, element, inputById, refill, swatch } from "./dom.js";
import { camera, toPage } from "./paper.js";
import {
  allParts,
  entriesIn,
  idOf,
  keyNamed,
  select,
  selectedId,
  selectedPart,
  sheetPages,
  startsWith,
  valueIn,
} from "./parts.js";
import { ask } from "./server.js";

/** @type {Part | null} */
let dragged = null;

/** @param {string} id */
function choose(id) {
  inputById("search").value = "";
  select(id);
}

/** @param {Part} part */
function inkOf({ keys }) {
  const pen =
    valueIn(keys, "pen") ??
    valueIn(keys, "outline") ??
    valueIn(keyNamed(keys, "hatch")?.keys ?? [], "pen");
  const entry = entriesIn(doc.keys, "pen").find((own) => valueIn(own, "name") === pen);
  return entry && swatch(valueIn(entry, "color"));
}

/** @param {Part} part @param {number} step */
const moveBy = (part, step) => move(part, Number(part.path.at(-1)) + step);

/** @param {KeyboardEvent} event @param {Part} part */
function press(event, part) {
  if (!keysMatch()) return;
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const parts = allParts();
  if (step && event.altKey) moveBy(part, step);
  else if (step) choose((parts[parts.findIndex(({ id }) => id === part.id) - step] ?? part).id);
  else if (event.key === "Delete" || event.key === "Backspace") remove(part);
  else if (event.key === "F2" && part.kind !== "back") rename(part);
  else return;
  event.preventDefault();
}

/** An action waits for the list to catch up with the last one, or it would meet another entry. @param {() => unknown} action */
const ifCurrent = (action) => () => keysMatch() && action();

/** @param {Part} part @param {string} chosen @param {boolean} isTabStop */
function rowOf(part, chosen, isTabStop) {
  const isChosen = part.id === chosen;
  const isInScene = part.kind !== "shape" && part.path.length > part.scene.path.length;
  const isUnseen = allParts().some((other) => other.isHidden && startsWith(part.path, other.path));
  const name = element(
    "button",
    {
      className: "part",
      onclick: () => choose(part.id),
      ondblclick: () => part.kind !== "back" && rename(part),
      onkeydown: (/** @type {KeyboardEvent} */ event) => press(event, part),
      tabIndex: isTabStop ? 0 : -1,
      "aria-current": String(isChosen),
      "aria-label": part.title,
      "data-part": part.id,
      "data-id": isChosen ? "chosen part" : `part ${part.id}`,
    },
    inkOf(part),
    element("span", {}, part.title),
    !part.title.startsWith(part.sort) && element("small", {}, part.sort),
  );
  const verb = part.isHidden ? "Show" : "Hide";
  const isFellow = () =>
    dragged?.count && idOf(dragged.path.slice(0, -1)) === idOf(part.path.slice(0, -1));
  return element(
    "li",
    {
      className: [isInScene && "inner", isUnseen && "unshown", isChosen && "chosen"]
        .filter(Boolean)
        .join(" "),
      draggable: part.count > 1,
      ondragstart: () => (dragged = part),
      ondragend: () => (dragged = null),
      ondragover: (/** @type {DragEvent} */ event) => void (isFellow() && event.preventDefault()),
      ondrop: () => dragged && isFellow() && move(dragged, Number(part.path.at(-1))),
    },
    name,
    canHide(part) &&
      button(
        verb,
        ifCurrent(() => toggleHidden(part)),
        {
          className: "quiet",
          tabIndex: isChosen ? 0 : -1,
          "aria-label": `${verb} ${part.title}`,
          "data-id": `hide ${part.id}`,
        },
      ),
  );
}

/** @param {Part | undefined} part */
function actionsFor(part) {
  const index = Number(part?.path.at(-1));
  /** @type {[string, unknown, (part: Part) => unknown][]} */
  const actions = [
    ["Rename", part?.kind !== "back", rename],
    ["Duplicate", part?.count, duplicate],
    ["Forward", index + 1 < (part?.count ?? 0), (own) => moveBy(own, 1)],
    ["Back", index > 0, (own) => moveBy(own, -1)],
    ["Delete", true, remove],
  ];
  return actions.map(([label, applies, action]) =>
    button(
      label,
      ifCurrent(() => part && action(part)),
      {
        className: "quiet",
        disabled: !part || !applies,
        "aria-label": `${label} the selection`,
        "data-id": label,
      },
    ),
  );
}

let shown = "";

function showList() {
  if (!keysMatch() && doc.keys.length > 0) return;
  const [parts, chosen, part] = [allParts(), selectedId(), selectedPart()];
  const now = JSON.stringify([doc.name, chosen, doc.keys, doc.notes]);
  if (now === shown) return;
  shown = now;
  const hadFocus =
    byId("parts").contains(document.activeElement) && document.activeElement?.matches(".part");
  byId("contents").hidden = isOfAnSvg();
  refill(
    byId("parts"),
    ...parts.map((own, i) => rowOf(own, chosen, part ? own.id === chosen : i === 0)),
    parts.length === 0 &&
      doc.keys.length > 0 &&
      element("li", { className: "soft" }, "Nothing yet. Press Add."),
  );
  const row = /** @type {HTMLElement | null} */ (byId("parts").querySelector(".chosen .part"));
  if (hadFocus) row?.focus();
  row?.scrollIntoView({ block: "nearest" });
  refill(byId("part-actions"), ...actionsFor(part));
  refill(
    byId("sheet-pages"),
    ...sheetPages().map(([id, title]) =>
      button(title, () => choose(id), {
        "aria-pressed": String(id === chosen),
        "data-part": id,
        "data-id": id,
      }),
    ),
  );
}

/** @type {Point} */
let pressedAt = [0, 0];
byId("paper").addEventListener(
  "pointerdown",
  (event) => (pressedAt = [event.clientX, event.clientY]),
);
byId("paper").onclick = async (event) => {
  const hasMoved = Math.hypot(event.clientX - pressedAt[0], event.clientY - pressedAt[1]) > 3;
  if (hasMoved || event.detail > 1 || doc.fault || isOfAnSvg()) return;
  const asked = { ...source(), at: toPage([event.offsetX, event.offsetY]), reach: 8 / camera.zoom };
  const path = (await ask("owner", asked))?.path;
  if (path && asked.text === doc.text) choose(idOf(path) || "back");
};
byId("add").onclick = offerThings;
for (const topic of /** @type {const} */ (["form", "selection", "open"])) on(topic, showList);
