// Things to add to a picture, by what they do. Each looks well at once, and leaves the rest as it is.

import { change } from "./changes.js";
import { doc } from "./doc.js";
import { askChoice, notify } from "./dom.js";
import { textIsReady } from "./editor.js";
import { fileKinds, pickFile } from "./file_kinds.js";
import { lightnessOf, toToml } from "./format.js";
import {
  allParts,
  entriesIn,
  forces,
  freshName,
  idOf,
  keyNamed,
  namesIn,
  partKeys,
  select,
  selectedPart,
  valueIn,
} from "./parts.js";

/** @typedef {{changes: Change[], path: KeyPath}} Addition  `path` is what to select */

const back = () => ({ keys: doc.keys, path: [] });
/** @param {SceneKeys} scene @param {string[]} kinds */
const has = ({ keys }, kinds) =>
  kinds.some((kind) => keyNamed(keys, kind)?.keys || entriesIn(keys, kind).length > 0);
const sceneInHand = () => selectedPart()?.scene ?? back();
/** @param {number} share @param {0 | 1} axis */
const ofCanvas = (share, axis = 0) => Math.round(share * doc.canvas[axis]);
/** @param {number} share */
const ofShortSide = (share) => Math.round(share * Math.min(...doc.canvas));
/** @param {KeyPath} path @param {any} value */
const setting = (path, value) => ({ path, toml: toToml(value) });

/** Those that stand out most from the paper come first. */
function pensByContrast() {
  const paper = lightnessOf(valueIn(keyNamed(doc.keys, "page")?.keys ?? [], "color"));
  const contrastOf = (/** @type {FormKey[]} */ pen) =>
    Math.abs(lightnessOf(valueIn(pen, "color")) - paper);
  const pens = entriesIn(doc.keys, "pen").toSorted((a, b) => contrastOf(b) - contrastOf(a));
  return pens.length > 0 ? pens.map((pen) => valueIn(pen, "name")) : ["ink"];
}
const mainPen = () => pensByContrast()[0];
const secondPen = () => pensByContrast()[1] ?? mainPen();

/** @param {SceneKeys} scene @param {string} list @param {Record<string, any>} table @returns {Addition} */
function entry(scene, list, table) {
  const path = [...scene.path, list, entriesIn(scene.keys, list).length];
  const named = table.name
    ? { ...table, name: freshName(table.name, namesIn(scene.keys, list)) }
    : table;
  return { path, changes: [setting(path, named)] };
}

/** @param {Record<string, any>} table */
const shape = (table) => entry(back(), "shape", table);

/** Lines that flow round the other words flow round these too. @param {Record<string, any>} table @returns {Addition} */
function lettering(table) {
  const { path, changes } = shape(table);
  const name = freshName(table.name, namesIn(doc.keys, "shape"));
  const flows = allParts().filter(({ kind }) => kind === "contours");
  return {
    path,
    changes: [
      ...changes,
      ...flows.map((own) => setting([...own.path, "of"], [valueIn(own.keys, "of"), name].flat())),
    ],
  };
}

const letterings = () => allParts().filter((part) => part.sort === "words" || part.sort === "logo");

/** Where new words or a logo meet none of those that are there. */
function freeCenter() {
  const taken = letterings().map(({ keys }) => Number(valueIn(keys, "center")[1]) || 0);
  const rows = [0, 0.32, -0.32, 0.16, -0.16].map((share) => ofCanvas(share, 1));
  return [
    0,
    rows.find((y) => taken.every((other) => Math.abs(other - y) > ofCanvas(0.14, 1))) ?? 0,
  ];
}

/** @param {string} text @returns {Addition} */
const words = (text = "Your words") =>
  lettering({
    name: "words",
    text,
    font: "Hershey Script",
    font_size: ofCanvas(0.11),
    center: freeCenter(),
    outline: mainPen(),
    hides: 3,
  });

/** Words that were added and never written give way to it. @returns {Addition} */
export function guestsName() {
  const unwritten = letterings().find(({ keys }) => valueIn(keys, "text") === "Your words");
  return unwritten
    ? { path: unwritten.path, changes: [setting([...unwritten.path, "text"], "{name}")] }
    : words("{name}");
}

const boldLetters = () =>
  lettering({
    name: "letters",
    text: "Hello",
    font: "DejaVu Serif Bold",
    width: ofCanvas(0.55),
    center: freeCenter(),
    outline: mainPen(),
    hatch: { pen: mainPen(), spacing: 0.5 },
    hides: 2,
  });

/** @param {string} svg */
const logo = (svg) =>
  lettering({
    name: "logo",
    svg,
    draw: true,
    width: ofCanvas(0.45),
    height: ofCanvas(letterings().length ? 0.28 : 0.55, 1),
    center: freeCenter(),
    hides: 2,
  });

/** Letters that are there already stay in front, and clear of its lines. @param {Record<string, any>} table @param {Record<string, any>} [window] @returns {Addition} */
function scene(table, window) {
  const exposed = letterings().filter(
    ({ keys }) =>
      (valueIn(keys, "outline") || keyNamed(keys, "hatch")?.keys) &&
      !(valueIn(keys, "hides") >= 0 && valueIn(keys, "hides") !== null),
  );
  const inside = window && freshName(window.name, namesIn(doc.keys, "shape"));
  const masks =
    exposed.length > 0
      ? { outside: exposed.map(({ keys }) => valueIn(keys, "name")), clearance: 1 }
      : {};
  const families = table.family ? { family: [{ ...table.family, ...masks }] } : {};
  const added = entry(back(), "scene", {
    ...table,
    ...(inside ? { inside } : {}),
    hides: 2,
    ...families,
  });
  const kept = exposed.map(({ path }) => setting([...path, "front"], true));
  return {
    path: added.path,
    changes: [...kept, ...(window ? shape(window).changes : []), ...added.changes],
  };
}

const sceneInFront = () =>
  scene(
    {
      name: "front",
      simulation: { steps: 300, integrator: "rk4" },
      magnets: { count: 3, metric: "round", speed: 0.5 },
      paths: { spacing: 1, min_length: 2 },
      family: { name: "lines", pen: secondPen(), count: 600 },
    },
    { name: "window", radius: ofShortSide(0.33), outline: secondPen() },
  );

/** @param {string} file @returns {Addition} */
function photo(file) {
  if (!has(back(), partKeys)) return { path: ["image"], changes: [setting(["image"], { file })] };
  const frame = { name: "frame", size: [ofShortSide(0.64), ofShortSide(0.8)] };
  const added = scene({ name: "photo", image: { file, fit: "cover", pens: [mainPen()] } }, frame);
  return { ...added, path: [...added.path, "image"] };
}

const stage = {
  camera: { elevation: 20, azimuth: 25, perspective: 15 },
  light: { elevation: 40, azimuth: -50 },
};

/** It joins the selected scene if that has depth. @param {Record<string, any>} form @returns {Addition} */
function solid(form) {
  const table = { ...form, pen: mainPen() };
  const own = sceneInHand();
  if (has(own, ["solid", "terrain"]))
    return entry(own, "solid", {
      ...table,
      center: [90 * entriesIn(own.keys, "solid").length, 0, has(own, ["terrain"]) ? 60 : 0],
    });
  if (has(back(), partKeys)) {
    const added = scene({ name: "solids", ...stage, solid: [table] });
    return { ...added, path: [...added.path, "solid", 0] };
  }
  const { path, changes } = entry(back(), "solid", table);
  return {
    path,
    changes: [...changes, setting(["camera"], stage.camera), setting(["light"], stage.light)],
  };
}

/** @param {Record<string, any>} form @returns {Addition} */
function terrain(form) {
  const table = { ...form, pen: mainPen() };
  if (!has(back(), partKeys)) return { path: ["terrain"], changes: [setting(["terrain"], table)] };
  const added = scene({ name: "land", terrain: table });
  return { ...added, path: [...added.path, "terrain"] };
}

/** It goes on a terrain that has a map. @param {string} file @returns {Addition} */
function route(file) {
  const map = allParts().find(({ kind, keys }) => kind === "terrain" && valueIn(keys, "file"));
  if (map) return { path: map.path, changes: [setting([...map.path, "route"], file)] };
  return shape({ name: "route", route: file, outline: secondPen(), hides: 1.5 });
}

const swirl = "5 * noise(x / 140, y / 140)";

/** A photo's and a solid's lines are their own, so other lines get a scene in front. @param {Record<string, any>} table @returns {Addition} */
function family(table) {
  const own = sceneInHand();
  const flow = { simulation: { steps: 300 }, field: { direction: swirl } };
  if (has(own, ["image", "solid", "terrain"])) {
    const added = scene({ name: table.name, ...flow, family: { ...table, count: 12 } });
    return { ...added, path: [...added.path, "family", 0] };
  }
  const { path, changes } = entry(
    own,
    "family",
    has(own, ["flock"]) ? { ...table, max_speed: 1, speed: 0.5 } : table,
  );
  const first = has(own, forces)
    ? []
    : Object.entries(flow).map(([key, value]) => setting([...own.path, key], value));
  return { path, changes: [...first, ...changes] };
}

function ribbons() {
  const isAlone = !has(sceneInHand(), ["family"]);
  const inks = { night: "#1b2a49", poppy: "#d6402f", amber: "#e8a020" };
  const newPens =
    namesIn(doc.keys, "pen").length > 0
      ? []
      : Object.entries(inks).map(([name, color]) => ({ name, color, width: 0.4 }));
  const pens = newPens.length > 0 ? Object.keys(inks) : pensByContrast();
  const { path, changes } = family({
    name: "ribbons",
    mark: "ribbon",
    pen: pens.length > 1 ? { values: pens } : pens[0],
    count: isAlone ? 2500 : 24,
    width: isAlone ? { values: [0.5, 2, 5, 11], weights: [200, 90, 15, 3] } : { min: 2, max: 7 },
    pack: 1,
    ...(isAlone
      ? { spawn: { shape: "rect", size: [ofCanvas(1.4), ofCanvas(1.4, 1)] } }
      : { hides: 1 }),
  });
  return { path, changes: [...newPens.map((pen, i) => setting(["pen", i], pen)), ...changes] };
}

/** @param {string} kind @param {Record<string, any>} table @returns {Addition} */
function force(kind, table = {}) {
  const own = sceneInHand();
  const path = [...own.path, kind];
  return { path, changes: has(own, [kind]) ? [] : [setting(path, table)] };
}

/** Birds need a top speed. */
function flock() {
  const { path, changes } = force("flock");
  const { keys, path: scene } = sceneInHand();
  const limits = entriesIn(keys, "family").flatMap((own, i) =>
    valueIn(own, "max_speed") === "inf" ? [setting([...scene, "family", i, "max_speed"], 1)] : [],
  );
  return { path, changes: [...limits, ...changes] };
}

function contours() {
  const names = letterings().map(({ keys }) => valueIn(keys, "name"));
  const of = names.length > 0 ? names : namesIn(doc.keys, "shape").slice(-1);
  if (of.length === 0)
    return void notify("First add words, a logo or a shape for the lines to flow round.");
  const { path, changes } = force("contours", { of, reach: ofShortSide(0.12) });
  if (has(sceneInHand(), partKeys)) return { path, changes };
  // On a bare sheet it has no lines to steer yet.
  const lines = {
    magnets: { count: 5, metric: "round", speed: 0.5 },
    simulation: { steps: 400, integrator: "rk4" },
    family: [{ name: "lines", pen: secondPen(), count: 1200, outside: of, clearance: 2 }],
  };
  const even = [setting(["paths", "spacing"], 1.4), setting(["paths", "min_length"], 4)];
  return {
    path,
    changes: [
      ...Object.entries(lines).map(([key, value]) => setting([key], value)),
      ...changes,
      ...even,
    ],
  };
}

/** What a file of each kind becomes. @type {Record<string, ((file: string) => Addition) | undefined>} */
export const additionsOfFiles = {
  photo,
  svg: logo,
  model: (mesh) => solid({ mesh }),
  map: (file) => terrain({ file }),
  route,
};

/** @param {string} kind */
const fromFile = (kind) => async () => {
  const file = await pickFile(fileKinds[kind]);
  return file ? additionsOfFiles[kind]?.(file) : undefined;
};

/** @type {[string, [string, string, () => Addition | undefined | Promise<Addition | undefined>][]][]} */
const things = [
  [
    "Words and shapes",
    [
      ["Words, kept clear", "Handwriting that the lines stay away from", words],
      ["Bold letters", "Outlined and hatched", boldLetters],
      ["Logo", "An SVG, as it looks", fromFile("svg")],
      [
        "Circle",
        "To draw, or to keep lines in or out of",
        () => shape({ name: "circle", radius: ofShortSide(0.25), outline: mainPen() }),
      ],
      [
        "Rectangle",
        "The same, with corners",
        () =>
          shape({ name: "rectangle", size: [ofCanvas(0.4), ofCanvas(0.4, 1)], outline: mainPen() }),
      ],
      [
        "Border",
        "A line round the canvas",
        () =>
          shape({
            name: "border",
            size: doc.canvas.map((mm) => Math.floor(mm - 0.2)),
            outline: mainPen(),
          }),
      ],
    ],
  ],
  [
    "Pictures",
    [
      ["Photo", "Drawn in lines, in six styles", fromFile("photo")],
      ["Scene in front", "Lines of its own, in a round window", sceneInFront],
      ["Ribbons", "Bands that never touch", ribbons],
      [
        "More lines",
        "Another family, in a pen of its own",
        () =>
          family({
            name: "lines",
            pen: secondPen(),
            count: has(sceneInHand(), ["family"]) ? 120 : 700,
          }),
      ],
      ["Route", "A GPX track", fromFile("route")],
    ],
  ],
  [
    "Depth",
    [
      ["Model", "An STL or an OBJ, engraved", fromFile("model")],
      ["Ball", "Engraved, with its shadow", () => solid({ sphere: 40 })],
      ["Box", "Engraved", () => solid({ box: [60, 60, 60] })],
      ["Ring", "Engraved", () => solid({ torus: [45, 15] })],
      ["Hills", "Ridge lines, from the seed", () => terrain({})],
      ["Height map", "Real ground, as ridges or contours", fromFile("map")],
    ],
  ],
  [
    "Forces, for the selected scene",
    [
      ["Magnets", "Lines circle them", () => force("magnets")],
      [
        "Formula field",
        "Lines follow your own formula",
        () => force("field", { direction: swirl }),
      ],
      ["Flow round shapes", "Lines turn to run along an outline", contours],
      [
        "Obstacle",
        "A circle that pushes lines away",
        () => entry(sceneInHand(), "obstacle", { radius: ofShortSide(0.14) }),
      ],
      ["Wind", "A steady push, and eddies", () => force("wind")],
      ["Flock", "Lines move as birds do", flock],
      ["Gravity", "Lines orbit each other", () => force("gravity")],
      ["Attraction", "Families pull and push by curves", () => force("curve_force")],
    ],
  ],
];

/** @param {Addition | undefined} addition */
export async function add(addition) {
  if (!addition) return;
  const { changes, path } = addition;
  // Pens that came by default would otherwise be chosen afresh. A logo may still bring its own.
  const [first] = namesIn(doc.keys, "pen");
  const isLogo = changes.some(({ toml }) => toml?.includes("draw = true"));
  const bringsItsOwn = !first && !changes.some(({ toml }) => toml?.includes('"ink"'));
  const isLeftToDefault = isLogo || bringsItsOwn || keyNamed(doc.keys, "pen")?.isGiven;
  const pens = isLeftToDefault ? [] : [setting(["pen", 0, "name"], first ?? "ink")];
  if (changes.length === 0 || (await change([...pens, ...changes]))) select(idOf(path));
}

export async function offerThings() {
  const make = await askChoice("Add to the picture", things);
  await textIsReady();
  await add(await make?.());
}
