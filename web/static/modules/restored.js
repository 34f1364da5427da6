// After a restore, tells a phone that it had shown the game at a later time than the backup's.

import { all } from "./dom.js";
import { keep, kept } from "./store.js";

/** The game's clock, less the phone's. */
const offset = Date.parse(document.body.dataset.now ?? "") - Date.now();

function compare() {
  const { at = "", to = "" } = all(document, "#went-back", HTMLElement)[0]?.dataset ?? {};
  const [seen = { restore: at, time: 0, wasLater: false }] = kept("last-seen");
  // Judged once for each restore, by the last page that was drawn before it.
  const wasLater = seen.restore === at ? seen.wasLater : seen.time > Date.parse(to);
  keep("last-seen", { restore: at, time: Date.now() + offset, wasLater });
  for (const line of all(document, "#seen-later", HTMLElement)) line.hidden = !wasLater;
}

compare();
document.addEventListener("page:refreshed", compare);
