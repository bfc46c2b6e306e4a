// Save as, Rename, Revert and Discard.

import { announce, doc, inTurn, isOfAnSvg, setText, stemOf } from "./doc.js";
import { askChoice, askPerson, askText, byId, element } from "./dom.js";
import { textIsReady } from "./editor.js";
import { forgetFavourites } from "./favourites.js";
import { moveStars } from "./made.js";
import { leave, open, sayItIsSaved } from "./saving.js";
import { ask } from "./server.js";

/** @param {string} title @param {string} answer */
async function askName(title, answer) {
  const stem = await askText(title, "Name", stemOf(), answer);
  return stem && `${stemOf(stem)}.toml`;
}

/** The picture is the same, so its steps can still be undone. @param {string} name @param {string} version */
async function goOnAs(name, version) {
  const { undos, redos } = doc;
  history.replaceState(null, "", `/#${encodeURIComponent(name)}`);
  await open(name, version);
  Object.assign(doc, { undos, redos });
  announce("rest");
}

async function saveAs() {
  const newName = await askName("Save as", "Save");
  if (!newName) return;
  await leave(async () => {
    await ask("rename", { name: doc.name, newName, text: doc.text, version: doc.version });
    await goOnAs(newName, "");
    sayItIsSaved();
  });
}

async function rename() {
  const newName = await askName("Rename", "Rename");
  if (!newName || newName === doc.name) return;
  await leave(async () => {
    await ask("rename", { name: doc.name, newName });
    moveStars(doc.name, newName);
    await goOnAs(newName, doc.version);
  });
}

async function discard() {
  const words =
    doc.base === null
      ? "It has never been saved, so it will be gone, with its favourites."
      : "Your unsaved changes will be gone. The saved file stays.";
  if (
    (await askPerson(`Discard ${stemOf()}?`, [element("p", {}, words)], ["Cancel", "Discard"])) !==
    "Discard"
  )
    return;
  await leave(async () => {
    if (doc.base === null) await forgetFavourites();
    await ask("discard", { name: doc.name, version: doc.version });
    doc.name = "";
    location.hash = "";
  });
}

byId("show-file").onclick = async () => {
  await textIsReady();
  const { base } = doc;
  /** @type {([string, string, () => unknown] | false)[]} */
  const choices = [
    !isOfAnSvg() && ["Save as…", "Go on with a copy, and leave this file as it was saved", saveAs],
    !isOfAnSvg() && ["Rename…", "With its series and its favourites", rename],
    base !== null &&
      base !== doc.text && [
        "Revert",
        "Go back to the saved file; Undo brings your changes back",
        () => inTurn(() => setText(base)),
      ],
    base !== doc.text && ["Discard…", "Close it, and keep nothing that is unsaved", discard],
    ["Close", "Go to all pictures; unsaved work is kept", () => (location.hash = "")],
  ];
  await (
    await askChoice("File", [["", choices.filter((own) => own !== false)]])
  )?.();
};
