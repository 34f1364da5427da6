// Puts a form's command in the outbox without leaving the page, and shows its answer in the form.

import { ask, showOffline } from "./connection.js";
import { all, around, one } from "./dom.js";
import { entriesOf, inWords, putBack, saySame } from "./form-values.js";
import { go, leaveBy } from "./links.js";
import { refresh, stop } from "./live.js";
import { carriedOver, DRAWN_WITH, discard, keepDraft, queueForm, refused, sendAgain, waiting } from "./outbox.js";
import { senderOf } from "./taps.js";
import { toast } from "./toast.js";

/** @typedef {import("./outbox.js").Item} Item */

/**
 * @typedef {object} Sending
 * @property {HTMLFormElement} form
 * @property {import("./form-values.js").Entries} held What the form held, without its button's value.
 * @property {boolean} [wasDelayed]
 */

const TABS_PIXELS = 56;
const { csrf = "", done: doneText = "" } = document.body.dataset;
const opened = Date.now();

/**
 * What this page has sent and not yet had answered, by the item's id.
 * @type {Map<string, Sending>}
 */
const sendings = new Map();
/**
 * The last refused sending of each form that still shows its refusal.
 * @type {WeakMap<HTMLFormElement, Sending & {id: string}>}
 */
const refusals = new WeakMap();
/**
 * The forms that have been typed in since they were last sent.
 * @type {Set<HTMLFormElement>}
 */
const drafts = new Set();
let previewTimer = 0;
/** Set once a form that leads to another page is done: a tap before that page comes is a repeat. */
let isLeaving = false;

/** @param {HTMLFormElement} form */
const problemOf = (form) => one(form, ".problem", HTMLElement);

/** @param {HTMLFormElement} form */
const isWaiting = (form) => [...sendings.values()].some((it) => it.form === form);

/** @param {Sending} sending */
const isUntouched = ({ form, held }) => form.isConnected && saySame(entriesOf(form), held);

/**
 * The form on this page that an item came from, even before a reload.
 * @param {Item} item
 */
export function formOf({ form: sent, url }) {
  const form = sent?.id ? document.getElementById(sent.id) : null;
  return form instanceof HTMLFormElement && form.getAttribute("action") === url ? form : null;
}

/**
 * After a tap on the map, bring a button that is out of sight to the thumb.
 * @param {HTMLFormElement} form
 */
export function dock(form) {
  const foot = form.querySelector(".send");
  if (!foot) return;
  problemOf(form).textContent = "";
  const { top, bottom } = foot.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight - TABS_PIXELS) form.dataset.docked = "";
}

/**
 * Show what a form would change, as it stands.
 * @param {HTMLFormElement} form
 */
async function preview(form) {
  const [box] = all(form, "[data-preview]", HTMLElement);
  if (!box?.dataset.preview) return;
  const entries = entriesOf(form);
  const request = { method: "POST", headers: { "X-CSRF-Token": csrf }, body: new URLSearchParams(entries) };
  const reply = await ask(box.dataset.preview, request).catch(() => null);
  const html = reply?.ok ? await reply.text() : "";
  if (saySame(entries, entriesOf(form))) box.innerHTML = html;
}

/**
 * Redraw a form that somebody else overtook. A browser keeps the value of a field that was typed
 * in, so only the untouched fields and its basis take the new values.
 * @param {HTMLFormElement} form
 */
async function catchUp(form) {
  delete form.dataset.dirty;
  await refresh().catch(() => showOffline(true));
  form.dataset.dirty = "";
  await preview(form);
}

/**
 * @param {HTMLFormElement} form
 * @param {import("./outbox.js").Answer} [answer]
 */
function showRefusal(form, answer) {
  form.dataset.dirty = "";
  problemOf(form).textContent = answer?.message ?? "";
  problemOf(form).insertAdjacentHTML("beforeend", answer?.follow_up ?? "");
  problemOf(form).scrollIntoView({ block: "nearest" });
}

/**
 * A text that was typed still starts from what it was drawn with. Counted from a newer one, it would
 * rub out the lines that somebody else has added, which it does not show.
 * @param {HTMLFormElement} form
 * @param {Item} item
 */
function keepTextsBasis(form, { fields }) {
  for (const { name, value, defaultValue } of all(form, "textarea", HTMLTextAreaElement)) {
    const was = form.elements.namedItem(DRAWN_WITH + name);
    if (was instanceof HTMLInputElement && value !== defaultValue) was.value = fields[was.name] ?? was.value;
  }
}

/**
 * Put a refused item back in its form.
 * @param {HTMLFormElement} form
 * @param {Item} item
 */
export function giveBack(form, item) {
  // A field that he had left as it was drawn keeps today's value.
  const wasEdited = (/** @type {string[]} */ [name]) =>
    !(name in item.fields) || item.fields[name] !== item.fields[DRAWN_WITH + name];
  putBack(form, [...(item.form?.entries ?? []).filter(wasEdited), ...entriesOf(form).filter((it) => !wasEdited(it))]);
  keepTextsBasis(form, item);
  drafts.add(form);
  showRefusal(form, item.refusal);
}

/** @param {HTMLFormElement} form */
function clear(form) {
  delete form.dataset.dirty;
  delete form.dataset.docked;
  for (const answer of form.querySelectorAll("[data-answer]")) answer.remove();
  form.reset();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
function described(form, button) {
  const page = location.pathname + location.search;
  const title = form.dataset.title ?? button?.getAttribute("aria-label") ?? button?.textContent?.trim() ?? "";
  return {
    sent: { id: form.getAttribute("id") ?? "", page, opened, entries: entriesOf(form, button) },
    details: { url: form.getAttribute("action") ?? "", title, text: inWords(form) },
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {Item} item
 */
function awaitAnswer(form, item) {
  sendings.set(item.id, { form, held: entriesOf(form) });
  drafts.delete(form);
  form.setAttribute("aria-busy", "true");
  problemOf(form).textContent = "";
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
function submit(form, button) {
  const { sent, details } = described(form, button);
  const isRepeat = (/** @type {Item | undefined} */ it) =>
    it?.url === details.url && saySame(it.form?.entries ?? [], sent.entries);
  // Only of the last one: after Likely and Sure, Likely again is a change of mind.
  if (isLeaving || isRepeat(waiting().pop())) return;
  const item = queueForm(sent, details);
  for (const old of refused().filter((it) => isRepeat(it) || it.id === refusals.get(form)?.id)) discard(old);
  awaitAnswer(form, item);
}

/**
 * Send a refused item again from the outbox's list. Its form stops asking, or it could be sent twice.
 * @param {Item} item
 * @param {{name: string, value: string}} [reply]
 */
export function resend(item, reply) {
  const form = formOf(item);
  const shown = form && refusals.get(form);
  const again = sendAgain(item, reply);
  if (shown?.id !== item.id) return;
  if (isUntouched(shown)) awaitAnswer(shown.form, again);
  else problemOf(shown.form).textContent = "";
}

/**
 * Move the texts begun in these forms to the outbox's list.
 * @param {HTMLFormElement[]} forms
 */
function rescue(forms) {
  for (const form of forms) {
    drafts.delete(form);
    if (!all(form, "textarea", HTMLTextAreaElement).some((it) => it.value.trim() && it.value !== it.defaultValue))
      continue;
    const { sent, details } = described(form, all(form, ".send > button", HTMLButtonElement)[0] ?? null);
    keepDraft(sent, details);
  }
}

/** @param {Item} item */
function answered(item) {
  const sending = sendings.get(item.id);
  sendings.delete(item.id);
  if (sending && !isWaiting(sending.form)) sending.form.removeAttribute("aria-busy");
  return sending;
}

/** @param {string} next */
async function leaveFor(next) {
  isLeaving = true;
  // A query may hold a name, which `go` hides. Without one, the answer has just shown the server in reach.
  if (next.includes("?")) isLeaving = await go(next);
  else location.assign(next);
  if (isLeaving) stop();
}

document.addEventListener("outbox:done", ({ detail: { item, answer } }) => {
  const sending = answered(item);
  const form = sending?.form ?? formOf(item);
  if (!form) return;
  for (const field of all(form, "[type=hidden]", HTMLInputElement)) {
    field.value = carriedOver([field.name, field.value], item, answer, Boolean(sending));
  }
  // What has been typed since stays, and so does the page that it is on.
  const isFinished = sending && isUntouched(sending) && !isWaiting(form);
  if (isFinished && item.fields.next) return leaveFor(item.fields.next);
  if (isFinished) clear(form);
  toast(form.dataset.done ?? doneText);
});

document.addEventListener("outbox:refused", async (event) => {
  const { item, answer } = event.detail;
  const sending = answered(item);
  if (!sending || !isUntouched(sending) || isWaiting(sending.form)) return;
  const { form, wasDelayed } = sending;
  // A late refusal may go unseen, and a stale form may be gone once redrawn: those stay listed too.
  const mayBeMissed = wasDelayed || document.hidden || "covered" in document.documentElement.dataset;
  refusals.set(form, { ...sending, id: item.id });
  if (answer.code === "stale") await catchUp(form);
  else if (!mayBeMissed) event.preventDefault();
  if (!form.isConnected) return;
  keepTextsBasis(form, item);
  showRefusal(form, answer);
  if (mayBeMissed) return;
  if (answer.code === "stale") discard(item);
  drafts.add(form);
});

// Somebody else may settle what a half-typed form was about, and it then leaves the page.
document.addEventListener("page:refreshed", () => rescue([...drafts].filter((form) => !form.isConnected)));
document.addEventListener("page:replaced", () => rescue([...drafts]));

// A letter that must wait is in the outbox's list, so its form is emptied for the next one.
document.addEventListener("outbox:delayed", () => {
  for (const sending of sendings.values()) {
    sending.wasDelayed = true;
    const isLetter = all(sending.form, "textarea", HTMLTextAreaElement).some((it) => it.value && !it.defaultValue);
    const staysOpen = !sending.held.some(([name]) => name === "next" || name.startsWith("based_on."));
    if (isLetter && staysOpen && isUntouched(sending)) clear(sending.form);
  }
});

// On the window, so that a page's own listeners come first.
addEventListener("submit", (event) => {
  const form = around(event.target, "form:not([method=dialog], [target])", HTMLFormElement);
  if (!form || event.defaultPrevented) return;
  event.preventDefault();
  const [spot] = all(form, "[data-missing]", HTMLFieldSetElement);
  if (spot && [...spot.elements].every((field) => !("value" in field && field.value))) {
    problemOf(form).textContent = spot.dataset.missing ?? "";
    return;
  }
  const button = senderOf(form);
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) return;
  if ("command" in form.dataset) submit(form, button);
  else leaveBy(form, button);
});

// An answer to “Did you mean…?” goes into the form, since another question may follow.
document.addEventListener("click", (event) => {
  const answer = around(event.target, ".answers button", HTMLButtonElement);
  const form = answer?.form;
  if (!answer || !form) return;
  event.preventDefault();
  const { name, value } = answer;
  const [typed] = all(form, `[name="${name}"]:not([data-answer])`, HTMLInputElement);
  const field = typed ?? form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name }));
  field.value = value;
  field.toggleAttribute("data-answer", !typed);
  submit(form, null);
});

document.addEventListener("input", ({ target }) => {
  const form = around(target, "form", HTMLFormElement);
  clearTimeout(previewTimer);
  if (!form) return;
  form.dataset.dirty = "";
  if ("command" in form.dataset) drafts.add(form);
  previewTimer = setTimeout(preview, 300, form);
});

document.addEventListener("focusin", ({ target }) => {
  around(target, "[data-select-all]", HTMLInputElement)?.select();
  if (around(target, "input, select, textarea", HTMLElement)) {
    around(target, "form", HTMLFormElement)?.removeAttribute("data-docked");
  }
});

// A new game starts in the browser's zone.
for (const zone of all(document, "form[id^=create_game] [name=timezone]", HTMLInputElement)) {
  zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
