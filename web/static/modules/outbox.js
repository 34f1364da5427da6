// The one way that a page sends a command. It is stored first, then sent in its turn until it is
// answered. Its id makes the server apply it once, so it does no harm if two tabs both send it.
//
// Events on `document`, with `{item, answer}`: `outbox:queued`, `outbox:done` and `outbox:refused`.
// A refused item stays until it is discarded; a listener that has shown it prevents the default.
// `outbox:changed` follows any change, and `outbox:delayed` a try that failed.

import { ask, backOff, showOffline } from "./connection.js";
import { drop, isStillHis, keep, kept } from "./store.js";

/**
 * @typedef {object} Answer
 * @property {boolean} ok
 * @property {string} [code]
 * @property {string} [message]
 * @property {string} [field] The one at fault.
 * @property {string} [version]
 * @property {Record<string, string>} [basis] Its `based_on.…` inputs, as the command left them.
 * @property {string} [follow_up] What to offer under the message, as HTML that the server escaped.
 */

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {number} at When it was queued, and so its place in the queue.
 * @property {string} url
 * @property {string} verb
 * @property {Record<string, any>} fields A script's command, or the last value of each of a form's fields.
 * @property {string} title
 * @property {string} text What was typed, for a person to read.
 * @property {SentForm} [form]
 * @property {Answer} [refusal]
 */

/**
 * @typedef {object} SentForm
 * @property {string} id
 * @property {string} page The address that it was on.
 * @property {number} opened When that page was loaded: a reload begins another draft.
 * @property {[string, string][]} entries
 */

/** @typedef {{title?: string, text?: string, url?: string}} Details */

/** Followed by a field's name, it names the input that holds what that field was drawn with. */
export const DRAWN_WITH = "based_on.field:";

const KEY = "outbox:";
const RETRY_MS = 2000;
const { csrf = "", commands: commandsUrl = "", tooLarge = "" } = document.body.dataset;
const { overtaken = "" } = document.getElementById("outbox")?.dataset ?? {};

/**
 * The waiting items that this tab has seen, so that it notices when another tab gets their answer.
 * @type {Map<string, Item>}
 */
const watched = new Map();
/** @type {Map<string, (answer: Answer) => void>} */
const callers = new Map();
let isSending = false;
let attempt = Promise.resolve(0);

const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

/** @returns {Item[]} */
const items = () => kept(KEY).sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));

/** What has not been answered yet, oldest first. */
export const waiting = () => items().filter((item) => !item.refusal);

export const refused = () => items().filter((item) => item.refusal);

/** @param {Item} item */
export const waitsForMorning = (item) => item.refusal?.code === "quiet_hours";

/** Resolves when the sending that is under way has ended, well or badly. */
export const sendingEnded = () => attempt;

/**
 * @param {string} what
 * @param {{item: Item, answer?: Answer}} [detail]
 */
function tell(what, detail) {
  return document.dispatchEvent(new CustomEvent(`outbox:${what}`, { detail, cancelable: true }));
}

/** @param {Omit<Item, "id" | "at">} parts */
function store(parts) {
  const at = Math.max(Date.now(), ...items().map((item) => item.at + 1));
  const item = { ...parts, id: newId(), at };
  keep(KEY + item.id, item);
  return item;
}

/** @param {Omit<Item, "id" | "at" | "refusal">} parts */
function add(parts) {
  const item = store(parts);
  watched.set(item.id, item);
  keepSending();
  tell("queued", { item });
  tell("changed");
  return item;
}

/**
 * Queue a command as the API takes it.
 * @param {Record<string, any>} command
 * @param {Details} [details]
 * @returns {Item}
 */
export function queue(command, { title = "", text = "", url = commandsUrl } = {}) {
  return add({ url, verb: command.do ?? "", fields: command, title, text });
}

/**
 * @param {SentForm} form
 * @param {Required<Details>} details
 */
function partsOf(form, details) {
  const verb = details.url.match(/^\/do\/(\w+)/)?.[1] ?? "";
  return { ...details, verb, fields: Object.fromEntries(form.entries), form };
}

/**
 * @param {SentForm} form
 * @param {Required<Details>} details
 * @returns {Item}
 */
export const queueForm = (form, details) => add(partsOf(form, details));

/**
 * List a form that was never sent among the refused, so that its text is not lost.
 * @param {SentForm} form
 * @param {Required<Details>} details
 */
export function keepDraft(form, details) {
  store({ ...partsOf(form, details), refusal: { ok: false, code: "stale", message: overtaken } });
  tell("changed");
}

/**
 * Queue a command and wait for its answer. Showing a refusal is up to the caller.
 * @param {Record<string, any>} command
 * @param {Details} [details]
 * @returns {Promise<Answer>}
 */
export function send(command, details) {
  return new Promise((resolve) => callers.set(queue(command, details).id, resolve));
}

/** @param {Item} item */
export function discard(item) {
  drop(KEY + item.id);
  tell("changed");
}

/**
 * @param {Item} item A refused one.
 * @param {{name: string, value: string}} [reply] The answer to a question that it was refused with.
 */
export function sendAgain({ refusal: _, ...item }, reply) {
  if (reply && item.form) {
    const others = item.form.entries.filter(([name]) => name !== reply.name || name === "new_people");
    item.form.entries = [...others, [reply.name, reply.value]];
    item.fields[reply.name] = reply.value;
  }
  const again = add(item);
  discard(item);
  return again;
}

/**
 * What a field of a later form becomes once the sender's own command is done: he has seen that
 * change.
 * @param {[string, string]} entry
 * @param {Item} done
 * @param {Answer} answer
 * @param {boolean} isSameDraft Whether the later form was made by editing on from the done one.
 */
export function carriedOver([name, value], { fields }, { basis = {} }, isSameDraft) {
  if (value !== fields[name]) return value;
  if (isSameDraft && name.startsWith(DRAWN_WITH)) return fields[name.slice(DRAWN_WITH.length)] ?? value;
  return basis[name] ?? value;
}

/**
 * @param {Item} item
 * @param {Answer} answer
 */
function record(item, answer) {
  const queued = waiting();
  // Another tab may have recorded it, or the person signed out.
  if (!queued.some(({ id }) => id === item.id)) return;
  if (!answer.ok) return keep(KEY + item.id, { ...item, refusal: answer });
  for (const later of queued) {
    const { form } = later;
    if (!form || later.id === item.id) continue;
    const isSameDraft = form.id === item.form?.id && form.opened === item.form.opened;
    /** @type {[string, string][]} */
    const entries = form.entries.map((entry) => [entry[0], carriedOver(entry, item, answer, isSameDraft)]);
    if (String(entries) === String(form.entries)) continue;
    keep(KEY + later.id, { ...later, fields: Object.fromEntries(entries), form: { ...form, entries } });
  }
  drop(KEY + item.id);
}

/**
 * @param {Item} item
 * @param {Answer} answer
 */
function announce(item, answer) {
  if (!watched.delete(item.id)) return;
  const caller = callers.get(item.id);
  callers.delete(item.id);
  caller?.(answer);
  const isShown = !tell(answer.ok ? "done" : "refused", { item, answer });
  if (isShown || caller) drop(KEY + item.id);
}

/** @param {Item} item */
function bodyOf({ id, fields, form }) {
  if (!form) return JSON.stringify({ ...fields, id });
  const body = new URLSearchParams(form.entries);
  body.set("id", id);
  return body;
}

/**
 * @param {Item} item
 * @returns {Promise<Answer | number>} The answer, or in how many milliseconds to try again.
 */
async function post(item) {
  const headers = { Accept: "application/json", "X-CSRF-Token": csrf };
  try {
    const reply = await ask(item.url, { method: "POST", headers, body: bodyOf(item) });
    const isJson = reply.headers.get("Content-Type")?.includes("json");
    const waitS = Number(reply.headers.get("Retry-After"));
    if (waitS || reply.status === 401 || !isStillHis()) return waitS * 1000 || RETRY_MS;
    if (reply.status === 413 && !isJson) return { ok: false, code: "too_large", message: tooLarge };
    // Anything but JSON is not the game's answer: it may be the Wi-Fi's own sign-in page.
    const answer = await reply.json();
    showOffline(false);
    return answer;
  } catch {
    showOffline(true);
    return RETRY_MS;
  }
}

/** Send what waits, in order. Gives the milliseconds to wait if one could not be sent, or else 0. */
async function sendAll() {
  for (let [item] = waiting(); item && isStillHis(); [item] = waiting()) {
    watched.set(item.id, item);
    const answer = await post(item);
    if (typeof answer === "number") return answer;
    record(item, answer);
    announce(item, answer);
    tell("changed");
  }
  isSending = false;
  return 0;
}

async function keepSending() {
  if (isSending) return;
  isSending = true;
  for (;;) {
    attempt = sendAll();
    const waitMs = await attempt;
    if (!waitMs) return;
    tell("delayed");
    await backOff(waitMs);
  }
}

/** Catch up with what other tabs have queued, and what they were answered. */
function compare() {
  if (!isStillHis()) return;
  const now = new Map(items().map((item) => [item.id, item]));
  for (const item of [...watched.values()]) {
    const stored = now.get(item.id);
    if (!stored || stored.refusal) announce(item, stored?.refusal ?? { ok: true });
  }
  for (const item of now.values()) {
    if (item.refusal || watched.has(item.id)) continue;
    watched.set(item.id, item);
    tell("queued", { item });
    // The tab that queued it is sending it, unless that tab has been closed.
    setTimeout(keepSending, RETRY_MS);
  }
  tell("changed");
}

/** A player's page is redrawn at the hour of rising. Each keeps its id, in case two tabs do this. */
function retryAfterNight() {
  const slept = refused().filter(waitsForMorning);
  if (!slept.length) return;
  for (const { refusal: _, ...item } of slept) keep(KEY + item.id, item);
  keepSending();
}

addEventListener("storage", compare);
for (const item of waiting()) watched.set(item.id, item);
// Not before the page's other scripts are listening.
document.addEventListener("DOMContentLoaded", keepSending);
for (const event of ["DOMContentLoaded", "page:refreshed", "page:replaced"]) {
  document.addEventListener(event, retryAfterNight);
}
