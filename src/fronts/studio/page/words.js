// The config's keys and the engine's messages, in an artist's words.

import { titleOf } from "./format.js";
import { catalogue } from "./server.js";

/** For the keys whose own names say too little. @type {Record<string, string | undefined>} */
const labels = {
  G: "Strength",
  at: "Place",
  blank_hidden: "Blank what is hidden",
  by: "Goes by",
  center: "Centre",
  color: "Colour",
  contours: "Flow round shapes",
  curve_force: "Attraction",
  dpi: "Pixels to the inch",
  draw: "As it looks",
  dt: "Time step",
  embed: "Keep in files",
  field: "Formula field",
  fit_share: "Share to fit",
  flip_at: "Flip at steps",
  front: "In front of all",
  gcode: "G-code",
  hides: "Keep clear",
  hpgl: "HP-GL",
  id: "Element",
  image: "Photo",
  keys: "Curve points",
  log: "Logarithmic",
  max: "Most",
  max_coats: "Ink limit",
  max_distance: "Furthest",
  max_force: "Strongest turn",
  max_pens: "Most pens",
  max_speed: "Top speed",
  mesh: "Model",
  min: "Least",
  min_distance: "Nearest",
  min_length: "Shortest line",
  of: "Shape",
  on: "Moves",
  page: "Paper",
  params: "Parameters",
  paths: "Lines",
  pdf: "PDF",
  place: "Placed magnets",
  register: "In register",
  spawn: "Start",
  steps_per_mm: "Steps per mm",
  svg: "SVG",
  theta: "Coarseness",
  vx: "Speed across",
  vy: "Speed down",
};

/** What else people search for. @type {Record<string, string | undefined>} */
const synonyms = {
  clearance: "keep clear gap halo away",
  count: "number amount density how many more fewer",
  darkest: "contrast shadows",
  font: "typeface handwriting script lettering",
  gamma: "brightness contrast",
  hatch: "fill shading",
  hides: "knock out cover occlude margin halo",
  inside: "mask clip",
  keep: "background cut out subject",
  levels: "contrast brightness exposure",
  margin: "border edge",
  mark: "ribbons dots circles brush",
  max_coats: "wet tear blot",
  opacity: "transparent translucent",
  outside: "keep clear avoid mask",
  rotate: "turn angle tilt",
  size: "format scale a4 a3 large small",
  spacing: "gap density even apart",
  steps: "length longer shorter",
  text: "words lettering name",
  vignette: "fade edge",
  width: "thickness nib stroke weight",
};

/** @param {string} name  of a key */
export const labelOf = (name) => labels[name] ?? titleOf(name);

/** @param {string} name */
export const searchWordsOf = (name) =>
  `${labelOf(name)} ${name} ${titleOf(name)} ${synonyms[name] ?? ""}`;

const keyNames = new Set(catalogue.keyNames);

/** "family.dust.max_speed" becomes "Family › dust › Top speed". @param {string} path */
function pathInWords(path) {
  const steps = path.replace(/\[(\d+)\]/g, (_, i) => ` ${Number(i) + 1}`).split(".");
  const names = steps.map((step) => step.split(" ")[0]);
  const isKey =
    keyNames.has(names[0]) && (keyNames.has(names.at(-1) ?? "") || names[0] === "params");
  if (!isKey || (/^(svg|pdf|gcode|hpgl)$/.test(names.at(-1) ?? "") && names.length < 3))
    return path;
  return steps
    .map((step, i) => (keyNames.has(names[i]) ? step.replace(names[i], labelOf(names[i])) : step))
    .join(" › ");
}

/** @param {string} text  with nothing in quotes */
const keysInWords = (text) =>
  text
    .replace(/\[\[?(?:scene\.)?([a-z_.]+)\]\]?/g, (all, name) =>
      keyNames.has(name.split(".")[0]) ? labelOf(name.split(".").at(-1)).toLowerCase() : all,
    )
    .replace(/\b[a-z_]+(?:\[\d+\]|\.[\p{L}\w][\p{L}\w-]*)+/gu, pathInWords)
    .replace(/`(\w+)`|\b[a-z]+(?:_[a-z]+)+\b/g, (all, ticked) =>
      keyNames.has(ticked ?? all) ? labelOf(ticked ?? all) : all,
    )
    .replaceAll("`", "")
    .replace(/\bcenter\b/g, "centre")
    .replace(/ = true\b/g, " switched on")
    .replace(/ = false\b/g, " switched off")
    .replace(/ = /g, " set to ");

/** A message or a key's help, with no key's own name and no advice for a terminal. @param {string} message */
export function inWords(message) {
  const clauses = message.split("; ");
  return clauses
    .filter((clause, i) => i === 0 || !/(^|\s)--[a-z]|inkfield (config|fonts|batch)/.test(clause))
    .join("; ")
    .split(/("[^"]*")/)
    .map((piece, i) => (i % 2 ? piece : keysInWords(piece)))
    .join("");
}

/**
 * The same for a message that starts with its place. The folder is the same for every file here.
 * @param {string} message @param {string} ownName  of the open config, whose lines need no naming
 */
export const placedInWords = (message, ownName) =>
  inWords(
    message
      .replace(/^(?:\/[^:]*\/)?([^/:]*):(\d+)(?::\d+)?: /, (_, file, line) =>
        file === ownName ? "" : `${file}, line ${line}: `,
      )
      .replace(/^\/[^:]*\//, "")
      .replace(`${ownName}: `, "")
      .replace(/^the value: /, "")
      .replace(/\S*\/output\//g, "output/"),
  );

/** "Width of the line it draws (mm)." @param {string} label @param {FormKey} key */
export function helpOf(label, { help, isLength }) {
  const goesOn = /^(of|in|from|between|for|that|on|to|by|along|round|at|with|over|within)\b/.test(
    help,
  );
  return `${label}${goesOn ? " " : ": "}${inWords(help)}${isLength ? " (mm)" : ""}.`;
}

/** @param {Fault} fault @param {string} ownName */
export function faultInWords({ message, isSyntax, file = "", line }, ownName) {
  if (!isSyntax) return placedInWords(message, ownName);
  const name = file.split("/").at(-1);
  const whose = name === ownName ? "the config text" : name;
  return line
    ? `Line ${line} of ${whose} cannot be read: ${message.split("; ").at(-1)}`
    : "That value cannot be read.";
}
