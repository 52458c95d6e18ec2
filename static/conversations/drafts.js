/** What was typed but not sent. It survives a reload of this tab, where storage is allowed. */
const inMemory = new Map();

export const BRIEF = "brief"; // What is typed on Home, until a design opens.

export function readDraft(key) {
  try {
    return inMemory.get(key) ?? JSON.parse(sessionStorage.getItem(`sayso.${key}`));
  } catch {
    return null;
  }
}

export function saveDraft(key, value) {
  inMemory.set(key, value);
  try {
    if (value === null) sessionStorage.removeItem(`sayso.${key}`);
    else sessionStorage.setItem(`sayso.${key}`, JSON.stringify(value));
  } catch {
    // The copy in memory still outlasts a redraw.
  }
}
