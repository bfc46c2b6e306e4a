// Offers the passes that would make a plot much quicker.

import { change } from "./changes.js";
import { doc, source } from "./doc.js";
import { button, byId, element, fill } from "./dom.js";
import { ServerFault, ask } from "./server.js";

export const withdrawOffer = () => fill(byId("quicker"));

/** @param {() => boolean} isWanted  whether the offer still stands once it is worked out */
export async function offerQuickerPlot(isWanted) {
  const { text } = doc;
  try {
    /** @type {{keys: string[], text: string} | undefined} */
    const offer = await ask("plot", { action: "quicker", ...source() });
    if (!offer?.keys.length || doc.text !== text || !isWanted()) return;
    const accept = () => {
      withdrawOffer();
      change(offer.keys.map((key) => ({ path: ["paths", key], toml: "true" })));
    };
    fill(
      byId("quicker"),
      element(
        "p",
        { className: "soft" },
        offer.text.replace(
          /^.*? would save/,
          "Drawing on over lines that are there, with fewer lifts, would save",
        ),
      ),
      button("Make it quicker", accept),
    );
  } catch (error) {
    if (!(error instanceof ServerFault)) throw error; // the dry run shows the fault
  }
}
