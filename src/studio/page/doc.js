// The open config. Its text is the one truth: the controls and the picture both follow from it.

import { ServerFault, ask } from "./server.js";

export const doc = {
  name: "",
  text: "",
  /** What the file held when the unsaved changes began. @type {string | null} */
  base: null,
  /** From the last text that was a valid config. @type {FormKey[]} */
  keys: [],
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

/** @typedef {"open" | "text" | "rest" | "form" | "fault" | "saved" | "exact" | "news"} Topic */
const bus = new EventTarget();

/** @param {Topic} topic @param {(detail: any) => unknown} listener */
export const on = (topic, listener) =>
  bus.addEventListener(topic, (event) => listener(/** @type {CustomEvent} */ (event).detail));
/** @param {Topic} topic @param {unknown} [detail] */
export const announce = (topic, detail) => bus.dispatchEvent(new CustomEvent(topic, { detail }));

/** What the server needs to know of the config. */
export const source = () => ({ name: doc.name, text: doc.text });
export const isOfAnSvg = () => /\.svg\.toml$/i.test(doc.name);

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
  if (reply.keys) {
    doc.keys = reply.keys;
    announce("form");
  }
  setFault(reply.fault ?? null);
}

/** @param {string} text */
function show(text) {
  const isNew = text !== doc.text;
  doc.text = text;
  if (isNew) announce("text");
  if (doc.isMoving) return;
  announce("rest");
  readForm();
}

const mostUndos = 500;
let lastStep = { author: "", time: 0 };

/** One author's steps in quick succession are undone together. @param {string} before @param {string} author */
function remember(before, author) {
  const goesOn = author && author === lastStep.author && Date.now() - lastStep.time < 900;
  if (!goesOn) doc.undos = [...doc.undos.slice(1 - mostUndos), before];
  doc.redos = [];
  lastStep = { author, time: Date.now() };
}

/** @param {string} text @param {string} author */
export function setText(text, author = "") {
  if (text === doc.text) return;
  remember(doc.text, author);
  show(text);
}

/** @param {{name: string, text: string, base: string | null}} opened */
export function openDocument(opened) {
  Object.assign(doc, opened, { keys: [], undos: [], redos: [], fault: null, stamp: "" });
  announce("open");
  announce("text");
  show(doc.text);
}

/** Changes are made one after another. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {{changes: Change[], isLive: boolean} | null} */
let waiting = null;
/** Each step of a drag changes the text that it began with. @type {string | null} */
let dragStart = null;

/** Runs `step` once the changes before it are made. @template T @param {() => T} step */
export function inTurn(step) {
  const done = queue.then(step);
  queue = done.catch(() => {});
  return done;
}

/** @param {Change[]} changes @param {boolean} isLive */
async function apply(changes, isLive) {
  const before = dragStart ?? doc.text;
  dragStart = isLive ? before : null;
  doc.isMoving = isLive;
  try {
    const { text } = await ask("change", { name: doc.name, text: before, changes });
    const last = changes[changes.length - 1];
    if (!isLive && text !== before)
      remember(before, last.toml && dragStart === null ? last.path.join(".") : "");
    show(text);
  } catch (error) {
    if (!(error instanceof ServerFault)) throw error;
    setFault(error.fault);
  }
}

/** @param {Change[]} changes @param {boolean} isLive  whether it is a step of a drag that goes on */
export function change(changes, isLive = false) {
  if (waiting?.isLive) return void Object.assign(waiting, { changes, isLive });
  const own = (waiting = { changes, isLive });
  inTurn(() => {
    if (waiting === own) waiting = null;
    return apply(own.changes, own.isLive);
  });
}

/** @param {"undos" | "redos"} from @param {"undos" | "redos"} to */
const travel = (from, to) =>
  inTurn(() => {
    const text = doc[from].pop();
    if (text === undefined) return;
    doc[to].push(doc.text);
    lastStep.author = "";
    show(text);
  });
export const undo = () => travel("undos", "redos");
export const redo = () => travel("redos", "undos");
