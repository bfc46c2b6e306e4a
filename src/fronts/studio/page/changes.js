// What a control or a handle asks of the config's text.

import { announce, doc, inTurn, keysMatch, remember, show } from "./doc.js";
import { ServerFault, ask } from "./server.js";

/** @typedef {{changes: Change[], isLive: boolean, layout: number}} Wish */

/** @type {Wish | null} */
let waiting = null;
let unfinished = 0;
/** Each step of a drag changes the text that it began with. @type {string | null} */
let dragStart = null;

export const isChanging = () => unfinished > 0;

/** @param {FormKey[] | null | undefined} keys @param {KeyPath} path @returns {FormKey | undefined} */
function keyAt(keys, [name, ...rest]) {
  const key = keys?.find((own) => own.name === name);
  if (!key || rest.length === 0) return key;
  return typeof rest[0] === "number"
    ? keyAt(key.entries?.[rest[0]], rest.slice(1))
    : keyAt(key.keys, rest);
}

/**
 * The key, if the changes only give it a value. That may be a mistake, since its control can show
 * it and mend it. Any other change must leave a valid config, or no form could be made for it.
 * @param {Change[]} changes
 */
function loneKeyOf(changes) {
  if (changes.length > 1 || changes[0].toml === undefined || changes[0].append || !keysMatch())
    return undefined;
  const key = keyAt(doc.keys, changes[0].path);
  const isTyped = ["number", "integer", "distribution", "formula", "tuple", "text"].includes(
    key?.type ?? "",
  );
  return isTyped && !key?.refers && key?.name !== "name" ? key : undefined;
}

/** @param {Change[]} changes */
const shiftsEntries = (changes) =>
  changes.some(
    ({ path, pin }, i) => (pin && i === changes.length - 1) || typeof path.at(-1) === "number",
  );

/** @param {Wish} wish @param {string} before */
async function make({ changes, isLive, layout }, before) {
  const overtaken = new ServerFault({ message: "the config had just changed; try again" });
  const start = doc.layout;
  if (layout !== start && changes.some(({ path }) => path.some(Number.isInteger))) throw overtaken;
  const key = loneKeyOf(changes);
  const mustBeValid = !key && !isLive;
  const asked = { name: doc.name, text: before, changes, mustBeValid };
  const { text, values } = await ask("change", asked);
  if (doc.layout !== start) throw overtaken; // by what was typed into the text meanwhile
  if (key && !isLive) Object.assign(key, values[0], { isGiven: true });
  if (!isLive && text !== before) {
    const last = changes[changes.length - 1];
    remember(before, last.toml && !last.append && changes.length < 3 ? last.path.join(".") : "");
    if (shiftsEntries(changes)) ++doc.layout;
  }
  const reading = show(text);
  if (mustBeValid) await reading;
}

/** @param {Wish} wish */
async function apply(wish) {
  const before = dragStart ?? doc.text;
  const wasDragged = dragStart !== null;
  dragStart = wish.isLive ? before : null;
  doc.isMoving = wish.isLive;
  try {
    await make(wish, before);
    return true;
  } catch (error) {
    // The control or the handle shows what was asked for, and must go back.
    if (!wish.isLive) {
      if (wasDragged) show(before);
      announce("form");
      announce("text");
    }
    if (!(error instanceof ServerFault)) throw error;
    if (!wish.isLive) announce("refusal", error.fault);
    return false;
  }
}

/**
 * @param {Change[]} changes @param {boolean} isLive  whether it is a step of a drag that goes on
 * @param {number} layout  the `doc.layout` that the indices in the changes' paths go by
 * @returns {Promise<boolean> | undefined} whether they were made, unless they joined a drag's last step
 */
export function change(changes, isLive = false, layout = doc.layout) {
  if (waiting?.isLive) return void Object.assign(waiting, { changes, isLive, layout });
  const own = (waiting = { changes, isLive, layout });
  ++unfinished;
  return inTurn(() => {
    if (waiting === own) waiting = null;
    return apply(own).finally(() => --unfinished);
  });
}
