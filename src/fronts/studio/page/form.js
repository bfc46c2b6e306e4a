// The settings of the selection, or those that a search finds, as the server declares them.

import { removePen } from "./arranging.js";
import { change } from "./changes.js";
import { changesFor, rivals } from "./companions.js";
import { controlFor } from "./control.js";
import { announce, doc, isOfAnSvg, keysMatch, on } from "./doc.js";
import { button, byId, element, inputById, notify, refill, swatch } from "./dom.js";
import { titleOf, toToml } from "./format.js";
import {
  allParts,
  freshName,
  idOf,
  keyNamed,
  namesFor,
  namesIn,
  partKeys,
  selectedId,
  selectedPart,
  sheetPages,
  valueIn,
} from "./parts.js";
import { ruleGrid } from "./rules.js";
import { faultInWords, helpOf, inWords, labelOf, searchWordsOf } from "./words.js";

/** The sections that have been opened or closed by hand. @type {Map<string, boolean>} */
const openings = new Map();
/** @type {Record<string, string | undefined>} */
const entryTitles = { place: "magnet", particles: "particle" };
const freshInks = {
  black: "#1a1a1a",
  red: "#d6402f",
  blue: "#2450c8",
  gold: "#d9a021",
  teal: "#12868c",
  plum: "#7b3f8c",
};

/** The `doc.layout` that the controls were built for. */
let layout = 0;
/** @param {Change[]} changes */
const edit = (changes, isLive = false) => change(changes, isLive, layout);

const query = () => inputById("search").value.trim().toLowerCase();
/** @param {FormKey} key */
const isSection = (key) => ["table", "optional", "list"].includes(key.type);
/** @param {FormKey} key */
const isAbsent = (key) =>
  (key.type === "optional" && !key.keys) || (key.count === 0 && !key.chosen);
/** @param {FormKey} key @param {Place} place */
const labelAt = (key, place) => (place.path[0] === "params" ? key.name : labelOf(key.name));

/** @param {FormKey} key @param {string} title @returns {boolean} */
function matches(key, title) {
  const words = `${title} ${searchWordsOf(key.name)}`;
  const inner = key.keys ?? key.entries?.flat();
  if (inner?.length) return inner.some((own) => matches(own, words));
  return query()
    .split(/\s+/)
    .every((word) => `${words} ${key.help}`.toLowerCase().includes(word));
}

/**
 * A shape needs one of these, so none has a default to go back to.
 * @param {FormKey} key @param {Place} place
 */
const isFormOfShape = (key, place) =>
  place.path.at(-2) === "shape" && rivals.shape?.includes(key.name);

/** @param {FormKey} key @param {Place} place */
function fieldOf(key, place) {
  const label = labelAt(key, place);
  const naming = {
    id: idOf([...place.path, key.name]),
    label: `${place.title} ${label.toLowerCase()}`.trim(),
  };
  /** @type {Setter} */
  const set = (value, isLive) => {
    const changes = changesFor(key, value, place);
    if (typeof changes !== "string") return void edit(changes, isLive);
    notify(changes);
    announce("form");
  };
  const [control, panel] = controlFor(key, naming, { names: namesFor(place.scene), place }, set);
  const reset =
    key.isGiven &&
    !key.isRequired &&
    !isFormOfShape(key, place) &&
    place.path[0] !== "params" &&
    button("Reset", () => set(null), {
      className: "quiet reset",
      title: "Go back to the default",
      "aria-label": `Reset ${naming.label}`,
    });
  const help = helpOf(label, key);
  for (const input of [control, ...control.querySelectorAll("[aria-label]")])
    input.setAttribute("aria-description", help);
  const field = element(
    "div",
    {
      className: `field ${key.isGiven ? "given" : ""}`,
      "data-key": naming.id,
      "data-type": key.type,
    },
    element("span", { className: "label" }, label),
    control,
    reset,
    panel,
  );
  for (const type of ["pointerenter", "focusin"])
    field.addEventListener(type, () => (byId("help").textContent = help));
  return field;
}

/** Its content is built once it is opened. @param {string} id @param {(Node | string)[]} heading @param {boolean} isOpen @param {() => (Node | false)[]} content */
function folding(id, heading, isOpen, content) {
  const details = element(
    "details",
    { open: query() !== "" || (openings.get(id) ?? isOpen), "data-key": id },
    element("summary", { "data-id": `${id} section` }, ...heading),
  );
  const build = () =>
    details.children.length === 1 &&
    details.open &&
    details.append(element("div", {}, ...content()));
  build();
  details.firstElementChild?.addEventListener("click", (event) => {
    event.preventDefault();
    openings.set(id, (details.open = !details.open));
    build();
  });
  return details;
}

/** @param {string} title @param {KeyPath} path */
function removeButton(title, path) {
  const remove = () => {
    if (layout !== doc.layout) return;
    // Or the next entry would open in this one's place, with its own button under the pointer.
    for (const id of openings.keys()) {
      if (id.startsWith(`${idOf(path.slice(0, -1))}[`)) openings.delete(id);
    }
    return path[0] === "pen" ? removePen(Number(path[1])) : edit([{ path }]);
  };
  return !query() && button(`Remove ${title}`, remove, { className: "quiet" });
}

/** What a new table needs to be of use. @param {string} table @returns {object} */
function starterOf(table) {
  const pens = namesIn(doc.keys, "pen");
  const [name, color] = Object.entries(freshInks).find(([own]) => !pens.includes(own)) ?? [
    freshName("pen", pens),
    "#555555",
  ];
  /** @type {Record<string, object | undefined>} */
  const starters = {
    pen: { name, color },
    hatch: { pen: pens[0] ?? "ink" },
    place: { at: [0, 0] },
    orbit: { period: 600 },
    particles: { x: 0, y: 0 },
  };
  return starters[table] ?? {};
}

/** @param {FormKey} key @param {Place} place */
function addButton(key, place) {
  const path = [...place.path, key.name];
  const title = entryTitles[key.name] ?? labelOf(key.name).toLowerCase();
  const own = key.type === "list" ? [...path, key.count] : path;
  // The magnets that the seed chose can be spelled out, and then edited.
  const isPinnable = key.name === "place" && key.count === 0;
  const add = () => {
    for (const opened of isPinnable ? [path] : [path, own]) openings.set(idOf(opened), true);
    edit([isPinnable ? { path, pin: true } : { path: own, toml: toToml(starterOf(key.name)) }]);
  };
  return button(isPinnable ? `Edit each ${title}` : `Add ${title}`, add, {
    title: inWords(key.help),
    "data-id": `${idOf(path)} add`,
  });
}

/** @param {FormKey} list @param {number} index @param {Place} place */
function entryOf(list, index, place) {
  const keys = list.entries[index];
  const path = [...place.path, list.name, index];
  const kind = entryTitles[list.name] ?? list.name;
  const title = valueIn(keys, "name") ?? `${titleOf(kind)} ${index + 1}`;
  const color = valueIn(keys, "color");
  const own = { ...place, path, keys, title: `${place.title} ${kind} ${title}`.trim() };
  const isOnlyPen = list.name === "pen" && list.count === 1;
  return folding(
    idOf(path),
    color ? [swatch(color), title] : [title],
    list.count === 1 || list.name === "rule",
    () => [...tableOf(keys, own), !isOfAnSvg() && !isOnlyPen && removeButton(kind, path)],
  );
}

/** @param {FormKey} list @param {Place} place */
function listOf(list, place) {
  if (list.chosen) return ruleGrid(list, place, edit, (index) => entryOf(list, index, place));
  const unshown = list.count - list.entries.length;
  return [
    ...list.entries.map((_, i) => entryOf(list, i, place)),
    unshown > 0 && element("p", { className: "soft" }, `${unshown} more are in the config's text.`),
    !isOfAnSvg() && element("div", { className: "buttons" }, addButton(list, place)),
  ];
}

/** @param {FormKey} key @param {Place} place */
function sectionOf(key, place) {
  const path = [...place.path, key.name];
  const title = key.chosen ? "Rules" : labelOf(key.name);
  const isOpen = ["params", "rule", "hatch", "simulation", "paths", "plotter", "caption"].includes(
    key.name,
  );
  const isRemovable =
    key.type === "optional" &&
    !["camera", "light"].includes(key.name) &&
    !valueIn(place.keys, "draw");
  return folding(idOf(path), [title], isOpen, () =>
    key.keys
      ? [
          ...tableOf(key.keys, {
            ...place,
            path,
            keys: key.keys,
            title: `${place.title} ${title}`.trim(),
          }),
          isRemovable && removeButton(title.toLowerCase(), path),
        ]
      : listOf(key, place),
  );
}

/** @param {FormKey[]} keys @param {Place} place @returns {Node[]} */
function rowsOf(keys, place) {
  const absent = keys.filter(isAbsent).map((key) => addButton(key, place));
  const rows = keys
    .filter((key) => !isAbsent(key))
    .map((key) => (isSection(key) ? sectionOf : fieldOf)(key, place));
  return absent.length > 0 ? [...rows, element("div", { className: "buttons" }, ...absent)] : rows;
}

/** The keys that matter most, and those that the config sets, and then the rest folded away. @param {FormKey[]} keys @param {Place} place */
function tableOf(keys, place) {
  if (query())
    return rowsOf(
      keys.filter((key) => matches(key, place.title)),
      place,
    );
  // An unset key often belongs to another kind of shape or solid.
  const isSet = (/** @type {FormKey} */ key) =>
    key.value !== null ||
    (key.refers !== "" && key.name !== "families") ||
    ["choice", "either"].includes(key.type) ||
    key.name === "hides";
  const isInnerName = (/** @type {FormKey} */ key) =>
    (key.name === "name" && place.path[0] !== "pen") || (key.refers === "family" && key.isRequired);
  const first = keys.filter(
    (key) => !isInnerName(key) && ((key.isProminent && isSet(key)) || key.isGiven || key.chosen),
  );
  first.sort((a, b) => Number(b.type === "curve") - Number(a.type === "curve"));
  const rest = keys.filter((key) => !first.includes(key));
  if (first.length === 0 || rest.length < 2) return rowsOf(keys, place);
  const more = folding(`${idOf(place.path)} more`, ["More"], false, () => rowsOf(rest, place));
  more.className = "more";
  return [...rowsOf(first, place), more];
}

/** @param {SceneKeys} scene @param {string[]} names */
function sectionsOf(scene, names, title = "") {
  const keys = names.flatMap((name) => keyNamed(scene.keys, name) ?? []);
  const shown = keys.filter(
    (key) =>
      key.keys?.length !== 0 &&
      (!isAbsent(key) || key.name === "caption") &&
      (!query() || matches(key, title)),
  );
  return rowsOf(shown, { ...scene, title, scene });
}

/** @param {Part} part */
function settingsOfPart({ kind, keys, path, scene, title }) {
  const top = { keys: doc.keys, path: [] };
  const ofScene = ["simulation", "paths", "camera", "light"];
  const own = keys.filter(
    (key) => kind !== "scene" || ![...partKeys, ...ofScene].includes(key.name) || !isSection(key),
  );
  const isScene = kind === "scene" || kind === "back";
  // A search shows each of these once, with its scene.
  const borrowed = query() ? [] : ["solid", "terrain"].includes(kind) ? ["camera", "light"] : [];
  return [
    ...sectionsOf(top, kind === "back" || (kind === "field" && !query()) ? ["params"] : []),
    ...tableOf(own, { path, keys, title, scene }),
    ...sectionsOf(scene, isScene ? ofScene : borrowed, kind === "scene" ? title : ""),
  ];
}

/** @param {string} id  of one of the sheet's pages */
function settingsOfSheet(id) {
  const top = { keys: doc.keys, path: [] };
  const key = keyNamed(doc.keys, id);
  if (!key) return [];
  if (id === "plotter") return sectionsOf(top, ["plotter", "gcode", "hpgl", "pdf"]);
  if (id === "pen")
    return !query() || matches(key, "") ? listOf(key, { ...top, title: "", scene: top }) : [];
  const own = tableOf(key.keys ?? [], {
    path: [id],
    keys: key.keys ?? [],
    title: labelOf(id),
    scene: top,
  });
  const hasNoBackground = !isOfAnSvg() && !allParts().some(({ kind }) => kind === "back");
  return [
    ...own,
    ...sectionsOf(
      top,
      id === "svg"
        ? ["paths", "image"]
        : ["title", "caption", ...(hasNoBackground ? ["params", "paths"] : [])],
    ),
  ];
}

/** @param {string} title @param {(Node | false)[]} rows */
const headed = (title, rows) => (rows.some(Boolean) ? [element("h2", {}, title), ...rows] : []);

function shownSettings() {
  const part = selectedPart();
  const pages = sheetPages().filter(([id]) => query() || id === selectedId());
  return [
    ...(query() ? allParts() : part ? [part] : []).flatMap((own) =>
      headed(own.title, settingsOfPart(own)),
    ),
    ...pages.flatMap(([id, title]) => headed(title, settingsOfSheet(id))),
  ];
}

/** A fault's key goes by names, and a control's by places. @param {string} key */
function idOfKey(key) {
  const owner = allParts().findLast(({ kind, keys, scene }) => {
    const within =
      kind === "scene" || scene.path.length === 0 ? "" : `scene.${valueIn(scene.keys, "name")}.`;
    return key.startsWith(`${within}${kind}.${valueIn(keys, "name")}.`);
  });
  return owner
    ? owner.id +
        key.slice(
          key.indexOf(`${owner.kind}.${valueIn(owner.keys, "name")}.`) +
            owner.kind.length +
            1 +
            valueIn(owner.keys, "name").length,
        )
    : key;
}

/** Puts the fault at the control of its key, or at the nearest section that is built. */
function showFault() {
  byId("form").querySelector(".fault")?.remove();
  if (!doc.fault?.key) return;
  const key = idOfKey(doc.fault.key);
  const near = [...byId("form").querySelectorAll("[data-key]")].filter((own) => {
    const id = own.getAttribute("data-key") ?? "";
    return key.startsWith(id) && !/\w/.test(key.charAt(id.length));
  });
  near.at(-1)?.append(element("p", { className: "fault" }, faultInWords(doc.fault, doc.name)));
}

/** A control that is rebuilt under a pressed pointer would lose its click or its drag. */
let isPressed = false;
let isStale = false;

function rebuild() {
  isStale = isPressed;
  if (isPressed) return;
  layout = doc.keysLayout;
  const rows = shownSettings();
  refill(
    byId("form"),
    ...rows,
    rows.length === 0 && query() !== "" && element("p", { className: "soft" }, "No match"),
  );
  showFault();
}

byId("form").addEventListener(
  "pointerdown",
  (event) => (isPressed = !(event.target instanceof HTMLSelectElement)),
);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () =>
    setTimeout(() => {
      isPressed = false;
      if (isStale) rebuild();
    }),
  );
}
byId("search").oninput = rebuild;
on("form", rebuild);
on("selection", () => {
  if (keysMatch()) rebuild();
  byId("form").scrollTop = 0;
  byId("help").textContent = "";
});
on("fault", showFault);
on("open", () => {
  openings.clear();
  byId("help").textContent = "";
  inputById("search").value = "";
  rebuild();
});
