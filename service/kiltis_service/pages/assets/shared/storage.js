// What this browser remembers. Where storage is barred or full, it lasts until the page closes.

const PREFIX = "kiltis.";
const unsaved = new Map();

export function recall(name, fallback = null) {
  if (unsaved.has(name)) return unsaved.get(name) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? fallback;
  } catch {
    return fallback;
  }
}

/** Remembering null forgets. Says whether the value will outlast the page. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, value);
    return false;
  }
}

/** As `recall`, for what lasts only as long as this tab. */
export function recallInTab(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function rememberInTab(name, value) {
  try {
    if (value === null) sessionStorage.removeItem(PREFIX + name);
    else sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The page still holds it.
  }
}

export function onChangeInOtherTab(name, listener) {
  addEventListener("storage", (event) => {
    if (event.key === PREFIX + name) listener(JSON.parse(event.newValue), JSON.parse(event.oldValue));
  });
}

export function onChangesInOtherTabs(start, listener) {
  addEventListener("storage", (event) => event.key?.startsWith(PREFIX + start) && listener());
}

export function rememberedNames(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
