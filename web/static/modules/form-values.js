// What a form holds: reading it, saying it in words, and putting it back.

/** @typedef {[string, string][]} Entries */

/** Not what the person said, but how it is sent. */
const PLUMBING = /^(back|based_on\..*)$/;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} [button]
 * @returns {Entries}
 */
export function entriesOf(form, button) {
  const data = new FormData(form);
  data.delete("csrf");
  if (button?.name) data.append(button.name, button.value);
  return [...data].map(([name, value]) => [name, String(value)]);
}

/**
 * @param {Entries} some
 * @param {Entries} others
 */
export function saySame(some, others) {
  const [a, b] = [some, others].map((entries) => JSON.stringify(entries.filter(([name]) => !PLUMBING.test(name))));
  return a === b;
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return [...form.elements].flatMap((it) =>
    it instanceof HTMLInputElement || it instanceof HTMLTextAreaElement || it instanceof HTMLSelectElement ? [it] : [],
  );
}

/**
 * @param {Element} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
const isBox = (field) => field.matches("[type=checkbox], [type=radio]");

/**
 * What was typed and chosen, for a person to read.
 * @param {HTMLFormElement} form
 */
export function inWords(form) {
  const words = fieldsOf(form).map((field) => {
    if (field instanceof HTMLSelectElement) return field.value && field.selectedOptions[0].text;
    if (isBox(field)) return field.checked ? (field.labels?.[0]?.textContent ?? field.value) : "";
    return field.type === "hidden" ? "" : field.value;
  });
  return words.flatMap((it) => it.trim() || []).join(" · ");
}

/**
 * A text that is given back must not wipe out the one that has been begun since.
 * @param {Element} field
 * @param {string} text
 */
function withDraft(field, text) {
  const draft = field instanceof HTMLTextAreaElement && field.value !== field.defaultValue ? field.value : "";
  return draft.includes(text) ? draft : `${text}\n${draft}`.trim();
}

/**
 * @param {HTMLFormElement} form
 * @param {Entries} entries
 */
export function putBack(form, entries) {
  const sent = new URLSearchParams(entries);
  for (const field of fieldsOf(form)) {
    const values = sent.getAll(field.name);
    if (isBox(field)) field.checked = values.includes(field.value);
    else if (field.type !== "hidden" && values.length) field.value = withDraft(field, values.pop() ?? "");
  }
  form.dataset.dirty = "";
  for (let fold = form.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
}
