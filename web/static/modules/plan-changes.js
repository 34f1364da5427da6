// Shows, as a plan is edited, which homes would move with it and how far the Place would go.

import { one } from "./dom.js";
import { element } from "./map-signs.js";

const PAUSE_MS = 400;
const box = one(document, "#changes", HTMLElement);
const { url = "", failed = "" } = box.dataset;
let timer = 0;
/** The draft, as JSON. Choosing a shape reports it again, unchanged. */
let latest = "";

/**
 * @param {GeoJSON.FeatureCollection} plan
 * @returns {Promise<string[]>}
 */
async function foresee(plan) {
  const headers = { Accept: "application/json", "X-CSRF-Token": document.body.dataset.csrf ?? "" };
  try {
    const answer = await (await page.ask(url, { method: "POST", headers, body: JSON.stringify({ plan }) })).json();
    return answer.ok ? answer.changes : [answer.message];
  } catch {
    return [failed];
  }
}

document.addEventListener("plan:changed", ({ detail: plan }) => {
  const draft = JSON.stringify(plan);
  if (draft === latest) return;
  latest = draft;
  clearTimeout(timer);
  box.ariaBusy = "true";
  if (!plan) return;
  timer = setTimeout(async () => {
    const sentences = await foresee(plan);
    if (draft !== latest) return;
    one(box, "ul", HTMLElement).replaceChildren(...sentences.map((sentence) => element("li", "", sentence)));
    box.ariaBusy = null;
  }, PAUSE_MS);
});
