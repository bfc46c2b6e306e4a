// The open config. Its text is the one truth: the controls and the picture both follow from it.

import { ask } from "./server.js";

export const doc = {
  name: "",
  text: "",
  /** What the file held when the unsaved changes began. @type {string | null} */
  base: null,
  /** The id under which the server keeps the unsaved changes; empty if it has none. */
  version: "",
  /** From the last text that was a valid config, with the values set since. @type {FormKey[]} */
  keys: [],
  /** What is hidden, and what has a label. @type {PartNote[]} */
  notes: [],
  /** In the config's own mm. @type {Point} */
  canvas: [1, 1],
  /** Goes up whenever an index, such as a pen's, may have come to mean another entry. */
  layout: 0,
  /** The layout that the keys describe. */
  keysLayout: 0,
  /** @type {Fault | null} */
  fault: null,
  /** Of the files that the config names. */
  stamp: "",
  /** A drag is under way. */
  isMoving: false,
  /** @type {string[]} */
  undos: [],
  /** @type {string[]} */
  redos: [],
};

/** @typedef {"open" | "text" | "rest" | "form" | "fault" | "saved" | "exact" | "news" | "lost" | "versions" | "refusal" | "selection"} Topic */
const bus = new EventTarget();

/** @param {Topic} topic @param {(detail: any) => unknown} listener */
export const on = (topic, listener) =>
  bus.addEventListener(topic, (event) => listener(/** @type {CustomEvent} */ (event).detail));
/** @param {Topic} topic @param {unknown} [detail] */
export const announce = (topic, detail) => bus.dispatchEvent(new CustomEvent(topic, { detail }));

/** What the server needs to know of the config. */
export const source = () => ({ name: doc.name, text: doc.text });
export const stemOf = (name = doc.name) => name.replace(/\.toml$/i, "");
export const isOfAnSvg = () => /\.svg\.toml$/i.test(doc.name);
export const keysMatch = () => doc.keysLayout === doc.layout;

/** @param {Fault | null} fault */
export function setFault(fault) {
  doc.fault = fault;
  announce("fault");
}

export async function readForm() {
  const asked = source();
  const reply = await ask("form", asked);
  if (!reply || asked.text !== doc.text || asked.name !== doc.name) return;
  doc.stamp = reply.stamp;
  if (reply.keys)
    Object.assign(doc, {
      keys: reply.keys,
      notes: reply.notes,
      canvas: reply.canvas,
      keysLayout: doc.layout,
    });
  if (keysMatch()) announce("form");
  setFault(reply.fault ?? null);
}

/** Resolves once the form has been read. @param {string} text */
export function show(text) {
  const isNew = text !== doc.text;
  doc.text = text;
  if (isNew) announce("text");
  if (doc.isMoving) return;
  announce("rest");
  return readForm();
}

/** For a text that no control has made. @param {string} text */
function replaceText(text) {
  ++doc.layout;
  show(text);
}

const mostUndos = 500;
let lastStep = { author: "", time: 0 };

/** One author's steps in quick succession are undone together. @param {string} before @param {string} author */
export function remember(before, author) {
  const goesOn = author && author === lastStep.author && Date.now() - lastStep.time < 900;
  if (!goesOn) doc.undos = [...doc.undos.slice(1 - mostUndos), before];
  doc.redos = [];
  lastStep = { author, time: Date.now() };
}

/** @param {string} text @param {string} author */
export function setText(text, author = "") {
  if (text === doc.text) return;
  remember(doc.text, author);
  replaceText(text);
}

/** @param {{name: string, text: string, base: string | null, version: string}} opened */
export function openDocument(opened) {
  Object.assign(doc, opened, { keys: [], notes: [], undos: [], redos: [], fault: null, stamp: "" });
  ++doc.layout;
  announce("open");
  announce("text");
  show(doc.text);
}

/** Changes are made one after another. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Runs `step` once the changes before it are made. @template T @param {() => T | Promise<T>} step */
export function inTurn(step) {
  const done = queue.then(step);
  queue = done.catch(() => {});
  return done;
}

/** @param {"undos" | "redos"} from @param {"undos" | "redos"} to */
const travel = (from, to) =>
  inTurn(() => {
    const text = doc[from].pop();
    if (text === undefined) return;
    doc[to].push(doc.text);
    lastStep.author = "";
    replaceText(text);
  });
export const undo = () => travel("undos", "redos");
export const redo = () => travel("redos", "undos");
