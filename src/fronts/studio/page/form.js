// The settings, in sections, as the server declares them.

import { change } from "./changes.js";
import { controlFor } from "./control.js";
import { doc, isOfAnSvg, on } from "./doc.js";
import { button, byId, element, inputById, refill, swatch } from "./dom.js";
import { shortened } from "./editor.js";
import { addTable, keyNamed, mentionsRenamed, namesIn } from "./entries.js";
import { titleOf, toToml } from "./format.js";

/**
 * @typedef {object} Place  where in the config some keys stand
 * @property {KeyPath} path
 * @property {string} title  in words, for labels and searching
 * @property {{keys: FormKey[], path: KeyPath}} scene  the top level, or the [[scene]] round them
 */

/** The sections that have been opened or closed by hand. @type {Map<string, boolean>} */
const openings = new Map();
/** @type {Record<string, string | undefined>} */
const sectionTitles = {
  pen: "Pens",
  family: "Families",
  shape: "Shapes",
  scene: "Scenes",
  solid: "Solids",
  obstacle: "Obstacles",
  image: "Photo",
  place: "Placed magnets",
  rule: "Rules",
  spawn: "Start",
  paths: "Lines",
  svg: "SVG",
  gcode: "G-code",
  hpgl: "HP-GL",
  pdf: "PDF",
};
/** @type {Record<string, string | undefined>} */
const entryTitles = { place: "magnet", image: "photo", particles: "particle" };

/** The `doc.layout` that the controls were built for. */
let layout = 0;
/** @param {Change[]} changes */
const edit = (changes, isLive = false) => change(changes, isLive, layout);

const query = () => inputById("search").value.trim().toLowerCase();
/** @param {KeyPath} path */
const idOf = (path) =>
  path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`))
    .join("")
    .slice(1);
/** @param {FormKey} key */
const isSection = (key) => ["table", "optional", "list"].includes(key.type);
/** @param {FormKey} key */
const isAbsent = (key) => (key.type === "optional" && !key.keys) || key.count === 0;

/** @param {Place} place */
const namesAt = ({ scene }) => ({
  pen: namesIn(doc.keys, "pen"),
  shape: namesIn(doc.keys, "shape"),
  family: namesIn(scene.keys, "family"),
});

/** @param {FormKey} key @param {Place} place @returns {boolean} */
function matches(key, place) {
  const title = `${place.title} ${sectionTitles[key.name] ?? ""} ${titleOf(key.name)} ${key.name}`;
  const inner = key.keys ?? key.entries?.flat();
  if (inner?.length) return inner.some((own) => matches(own, { ...place, title }));
  return query()
    .split(/\s+/)
    .every((word) => `${title} ${key.help}`.toLowerCase().includes(word));
}

/** @param {FormKey} key @param {Place} place */
function fieldOf(key, place) {
  const path = [...place.path, key.name];
  const naming = {
    id: idOf(path),
    label: `${place.title} ${titleOf(key.name).toLowerCase()}`.trim(),
  };
  /** @type {Setter} */
  const set = (value, isLive) => {
    if (value === null) return edit([{ path }]);
    const kind = String(place.path.at(-2));
    const scope = kind === "family" ? place.scene : { keys: doc.keys, path: [] };
    const mentions =
      key.name === "name" && place.path[0] !== "params"
        ? mentionsRenamed(scope.keys, scope.path, { kind, from: key.value, to: value })
        : [];
    edit([...mentions, { path, toml: toToml(value) }], isLive);
  };
  const [control, panel] = controlFor(key, naming, namesAt(place), set);
  const reset =
    key.isGiven &&
    !key.isRequired &&
    place.path[0] !== "params" &&
    button("↺", () => set(null), {
      className: "quiet",
      title: "Reset",
      "aria-label": `Reset ${naming.label}`,
    });
  const help = `${titleOf(key.name)}${key.isLength ? ", in mm" : ""}: ${key.help.replaceAll("`", "")}.`;
  for (const input of [control, ...control.querySelectorAll("[aria-label]")])
    input.setAttribute("aria-description", key.help);
  const field = element(
    "div",
    { className: `field ${key.isGiven ? "given" : ""}`, "data-key": naming.id },
    element("span", {}, titleOf(key.name)),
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
    // Or the next entry would open in this one's place, with its own button under the pointer.
    for (const id of openings.keys()) {
      if (id.startsWith(`${idOf(path.slice(0, -1))}[`)) openings.delete(id);
    }
    edit([{ path }]);
  };
  return button(`Remove ${title}`, remove, { className: "quiet" });
}

/** @param {FormKey} key @param {Place} place */
function addButton(key, place) {
  const path = [...place.path, key.name];
  const title = entryTitles[key.name] ?? titleOf(key.name).toLowerCase();
  const add = () => {
    const own = key.type === "list" ? [...path, key.count] : path;
    for (const opened of [path, own]) openings.set(idOf(opened), true);
    addTable(key, own, namesAt(place), layout);
  };
  // The magnets and rules that the seed chose can be spelled out, and then edited.
  const isPinnable = (key.name === "place" && key.count === 0) || key.name === "rule";
  const pin = () => {
    openings.set(idOf(path), true);
    edit([{ path, pin: true }]);
  };
  return isPinnable
    ? button(`Edit each ${title}`, pin, {
        title: "Spells out what the seed chose",
        "data-id": `${idOf(path)} add`,
      })
    : button(`+ ${titleOf(title)}`, add, {
        title: key.help,
        "aria-label": `Add ${title}`,
        "data-id": `${idOf(path)} add`,
      });
}

/** @param {FormKey} list @param {number} index @param {Place} place */
function entryOf(list, index, place) {
  const keys = list.entries[index];
  const path = [...place.path, list.name, index];
  const kind = entryTitles[list.name] ?? list.name;
  const rule =
    keyNamed(keys, "on") && `${keyNamed(keys, "from")?.value} moves ${keyNamed(keys, "on")?.value}`;
  const title = keyNamed(keys, "name")?.value ?? rule ?? `${titleOf(kind)} ${index + 1}`;
  const color = keyNamed(keys, "color")?.value;
  const scene = list.name === "scene" ? { keys, path } : place.scene;
  const own = { path, title: `${place.title} ${list.name} ${title}`.trim(), scene };
  const isOnlyPen = list.name === "pen" && list.count === 1;
  return folding(idOf(path), color ? [swatch(color), title] : [title], list.count === 1, () => [
    ...tableOf(keys, own),
    !isOfAnSvg() && !isOnlyPen && removeButton(kind, path),
  ]);
}

/** @param {FormKey} key @param {Place} place */
function sectionOf(key, place) {
  const path = [...place.path, key.name];
  const title = sectionTitles[key.name] ?? titleOf(key.name);
  const isOpen =
    place.path.length === 0 && (key.type === "optional" || ["svg", "params"].includes(key.name));
  return folding(idOf(path), [title], isOpen, () => {
    if (key.keys)
      return [
        ...tableOf(key.keys, { ...place, path, title: `${place.title} ${title}`.trim() }),
        key.type === "optional" && removeButton(title.toLowerCase(), path),
      ];
    const unshown = key.count - key.entries.length;
    return [
      ...key.entries.map((_, i) => entryOf(key, i, place)),
      unshown > 0 &&
        element("p", { className: "soft" }, `${unshown} more are in the config's text.`),
      !isOfAnSvg() && element("div", { className: "buttons" }, addButton(key, place)),
    ];
  });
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
      keys.filter((key) => matches(key, place)),
      place,
    );
  // A key that only another kind of shape takes would make this one invalid.
  const isSet = (/** @type {FormKey} */ key) =>
    key.value !== null || key.refers !== "" || key.type === "choice";
  const first = keys.filter(
    (key) => (key.isProminent && isSet(key)) || (key.isGiven && key.type !== "table"),
  );
  const rest = keys.filter((key) => !first.includes(key));
  if (first.length === 0 || rest.length < 2) return rowsOf(keys, place);
  const more = folding(`${idOf(place.path)} more`, ["More"], false, () => rowsOf(rest, place));
  more.className = "more";
  return [...rowsOf(first, place), more];
}

/** The forces come first, then what is drawn with them, and the machines last. */
function topLevel() {
  const place = { path: [], title: "", scene: { keys: doc.keys, path: [] } };
  const keys = doc.keys.filter(
    (key) =>
      !["seed", "version", "frame"].includes(key.name) &&
      key.keys?.length !== 0 &&
      (key.name !== "svg" || isOfAnSvg()),
  );
  if (query()) return tableOf(keys, place);
  const rankOf = (/** @type {FormKey} */ key) =>
    ["svg", "params"].includes(key.name) || (key.isProminent && key.type === "optional")
      ? 0
      : key.type === "list"
        ? 1
        : 2;
  const isForPicture = (/** @type {FormKey} */ key) =>
    isSection(key) && (key.type !== "table" || key.isProminent || key.name === "page");
  const first = keys.filter(isForPicture).sort((a, b) => rankOf(a) - rankOf(b));
  return [
    ...rowsOf(first, place),
    ...rowsOf(
      keys.filter((key) => !first.includes(key)),
      place,
    ),
  ];
}

/** Puts the fault at the control of its key, or at the nearest section that is built. */
function showFault() {
  byId("form").querySelector(".fault")?.remove();
  const key = doc.fault?.key;
  if (!doc.fault || !key) return;
  const near = [...byId("form").querySelectorAll("[data-key]")].filter((own) => {
    const id = own.getAttribute("data-key") ?? "";
    return key.startsWith(id) && !/\w/.test(key.charAt(id.length));
  });
  const message = element(
    "p",
    { className: "fault" },
    shortened(doc.fault.message).replace(/^Line \d+: /, ""),
  );
  near.at(-1)?.append(message);
}

/** A control that is rebuilt under a pressed pointer would lose its click or its drag. */
let isPressed = false;
let isStale = false;

function rebuild() {
  isStale = isPressed;
  if (isPressed) return;
  layout = doc.keysLayout;
  const rows = topLevel();
  refill(
    byId("form"),
    ...rows,
    rows.length === 0 && query() !== "" && element("p", { className: "field soft" }, "No match"),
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
on("fault", showFault);
on("open", () => {
  openings.clear();
  inputById("search").value = "";
  rebuild();
});
