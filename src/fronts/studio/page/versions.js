// Offers the config's other unsaved versions, from other tabs, other studios and conflicts.

import { doc, on } from "./doc.js";
import { askPerson, button, byId, element, refill } from "./dom.js";
import { leave, open } from "./saving.js";
import { ask } from "./server.js";

/** What the rows were last built from. */
let shown = "";
/** Whoever looks at another version needs a way back to the file. */
let hasSwitched = false;

/** @param {string} version */
const switchTo = (version) =>
  leave(async () => {
    await open(doc.name, version);
    hasSwitched = true;
  });

/** @param {string} version */
async function discard(version) {
  const { name } = doc;
  const words = "Its changes will be lost, unless it is open in another tab.";
  const answers = ["Cancel", "Discard it"];
  if ((await askPerson("Discard that version?", [element("p", {}, words)], answers)) === answers[1])
    await ask("discard", { name, version });
}

/** @param {string} words @param {Node[]} buttons */
const rowOf = (words, ...buttons) =>
  element("div", { className: "bar" }, element("span", {}, words), ...buttons);

/** @param {KeptVersion[]} versions */
function showVersions(versions) {
  const others = versions.filter(({ id }) => id !== doc.version);
  const offersFile = hasSwitched && doc.version !== "" && doc.base !== null;
  const now = JSON.stringify([others, offersFile]);
  if (now === shown) return;
  shown = now;
  refill(
    byId("versions"),
    offersFile &&
      rowOf(
        "This is an unsaved version.",
        button("Open the saved file", () => switchTo("")),
      ),
    ...others.map(({ id, time }, i) =>
      rowOf(
        `There is another unsaved version, from ${new Date(time).toLocaleString()}.`,
        button("Open", () => switchTo(id), { "data-id": `open ${i}` }),
        button("Discard", () => discard(id), { "data-id": `discard ${i}` }),
      ),
    ),
  );
}

on("versions", showVersions);
on("open", () => {
  hasSwitched = false;
  showVersions([]);
});
