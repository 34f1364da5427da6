// Shows, as a plan is edited, which homes would move with it and how far the Place would go.

import { one } from "./dom.js";
import { element } from "./map-signs.js";

const PAUSE_MS = 400;
const box = one(document, "#changes", HTMLElement);
const { url = "", none = "", failed = "" } = box.dataset;
let timer = 0;
let latest = 0;

/**
 * @param {GeoJSON.FeatureCollection} plan
 * @returns {Promise<string[]>}
 */
async function foresee(plan) {
  const headers = { Accept: "application/json", "X-CSRF-Token": document.body.dataset.csrf ?? "" };
  try {
    const answer = await (await page.ask(url, { method: "POST", headers, body: JSON.stringify({ plan }) })).json();
    if (!answer.ok) return [answer.message];
    return answer.changes.length ? answer.changes : [none];
  } catch {
    return [failed];
  }
}

document.addEventListener("plan:changed", ({ detail: plan }) => {
  const turn = ++latest;
  clearTimeout(timer);
  box.ariaBusy = "true";
  if (!plan) return;
  timer = setTimeout(async () => {
    const sentences = await foresee(plan);
    if (turn !== latest) return;
    one(box, "ul", HTMLElement).replaceChildren(...sentences.map((sentence) => element("li", "", sentence)));
    box.ariaBusy = null;
  }, PAUSE_MS);
});
