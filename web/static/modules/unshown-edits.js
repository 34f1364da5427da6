// What this phone has written in the notebook that the page does not show yet.

import { unshown } from "./live.js";
import { DRAWN_WITH } from "./outbox.js";

const BLANK = { belief: "unmarked", wanted: "false", note: "" };

/**
 * The fields that each person's entry is about to get, by his name. The last edit of each counts.
 * @returns {Map<string, Record<string, string>>}
 */
export function unshownEdits() {
  const edits = new Map();
  for (const { verb, fields } of unshown()) {
    const isEdit = verb === "note_person" || `${DRAWN_WITH}note` in fields;
    if (!isEdit || fields.only_new) continue;
    const edited = ["belief", "wanted", "note"].filter((it) => it in fields && fields[it] !== fields[DRAWN_WITH + it]);
    const values = fields.erase ? BLANK : Object.fromEntries(edited.map((it) => [it, String(fields[it])]));
    edits.set(fields.name, { ...edits.get(fields.name), ...values });
  }
  return edits;
}
