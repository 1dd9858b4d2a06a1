// Which shortcut a key press stands for.

const OTHER_SCRIPT = /[^\p{ASCII}\p{Script=Latin}]/u;

export const isInField = ({ target }) =>
  target.matches("input:not([type=radio], [type=checkbox]), select, textarea");

// A letter counts in either case. On a layout without Latin letters, its place stands for it.
export function shortcut(event) {
  const { key, code, repeat, ctrlKey, metaKey, altKey } = event;
  if (repeat || ctrlKey || metaKey || altKey) return null;
  if (document.documentElement.dataset.keys === "off") return null;
  if (OTHER_SCRIPT.test(key)) return /^Key(.)$/.exec(code)?.[1].toLowerCase() ?? null;
  return key.length === 1 ? key.toLowerCase() : key;
}
