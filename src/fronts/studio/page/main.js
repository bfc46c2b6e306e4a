// Joins the screens, and keeps in touch with the server. The address's fragment names the config.

import "./drops.js";
import "./export.js";
import "./favourites.js";
import "./figures.js";
import "./file_menu.js";
import "./form.js";
import "./list.js";
import "./make.js";
import "./plot.js";
import "./rendering.js";
import "./seeds.js";
import "./styles.js";
import "./variations.js";
import "./versions.js";

import { announce, doc, on, readForm, redo, undo } from "./doc.js";
import { byId, inputById, notify, showScreen } from "./dom.js";
import { commitTyping } from "./editor.js";
import { leave, open, save } from "./saving.js";
import { ServerFault, ServerLost, ask, catalogue } from "./server.js";
import { showStart } from "./start.js";
import { faultInWords } from "./words.js";

const pollMs = 400;

const followAddress = () =>
  leave(async () => {
    const name = decodeURIComponent(location.hash.slice(1));
    doc.name = "";
    if (name) await open(name).catch((error) => notify(error.message));
    if (doc.name) return;
    showScreen("");
    showStart();
  });

async function poll() {
  const asked = { ...doc };
  const { name } = asked;
  const lost = byId("lost");
  try {
    const news = await ask("news", name ? { name } : {});
    if (!lost.hidden && name) {
      announce("text");
      readForm();
    }
    lost.hidden = true;
    announce("news", { ...news, asked });
  } catch (error) {
    lost.textContent = /** @type {Error} */ (error).message;
    lost.hidden = false;
    announce("lost");
  }
}

// Whatever request fails, the person hears why. A lost server is the poll's to report.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof ServerFault) notify(faultInWords(event.reason.fault, doc.name));
  if (event.reason instanceof ServerFault || event.reason instanceof ServerLost)
    event.preventDefault();
});
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || !doc.name) return;
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof HTMLElement && event.target.dataset.isTyping === "true";
  const action = { s: save, z: event.shiftKey ? redo : undo, y: redo }[key];
  // These have an undo of their own.
  const isElsewhere = event.target instanceof Element && event.target.closest("#search, dialog");
  if (!action || ((isTyping || isElsewhere) && key !== "s")) return;
  event.preventDefault();
  commitTyping();
  action();
});
addEventListener("hashchange", followAddress);
byId("undo").onclick = undo;
byId("redo").onclick = redo;
on("refusal", (/** @type {Fault} */ fault) =>
  notify(`Nothing was changed: ${faultInWords(fault, doc.name)}`),
);
on("rest", () => {
  inputById("undo").disabled = doc.undos.length === 0;
  inputById("redo").disabled = doc.redos.length === 0;
});

// The token leaves the address, since a cookie now holds it.
const first =
  location.search && !location.hash ? encodeURIComponent(catalogue.first) : location.hash.slice(1);
history.replaceState(null, "", `/#${first}`);
await poll();
await followAddress();
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, pollMs));
  await poll();
}
