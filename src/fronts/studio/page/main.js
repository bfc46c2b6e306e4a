// Joins the screens, and keeps in touch with the server. The address's fragment names the config.

import "./figures.js";
import "./form.js";
import "./output.js";
import "./plot.js";
import "./rendering.js";
import "./seeds.js";
import "./styles.js";
import "./versions.js";

import { announce, doc, on, readForm, redo, undo } from "./doc.js";
import { byId, inputById, notify, showScreen } from "./dom.js";
import { commitTyping, shortened } from "./editor.js";
import { leave, open, save } from "./saving.js";
import { ServerFault, ServerLost, ask, catalogue } from "./server.js";
import { showStart } from "./start.js";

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
  if (event.reason instanceof ServerFault) notify(shortened(event.reason.message));
  if (event.reason instanceof ServerFault || event.reason instanceof ServerLost)
    event.preventDefault();
});
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || !doc.name) return;
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof HTMLElement && event.target.dataset.isTyping === "true";
  const action = { s: save, z: event.shiftKey ? redo : undo, y: redo }[key];
  if (!action || (isTyping && key !== "s")) return;
  event.preventDefault();
  commitTyping();
  action();
});
addEventListener("hashchange", followAddress);
byId("undo").onclick = undo;
byId("redo").onclick = redo;
on("refusal", (/** @type {Fault} */ { message }) =>
  // A line's number would be of the text that was refused.
  notify(`Nothing was changed: ${shortened(message).replace(/^Line \d+: /, "")}`),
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
