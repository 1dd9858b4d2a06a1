// Makes one tree like another while keeping the nodes that stay, and with them focus and scroll.
import { enter } from "./entries.js";

const FIELDS = "input, select, textarea";

// A drawing's <use> is rebuilt when its address changes, so it is known by that.
function key(node) {
  if (node.nodeName === "use") return node.getAttribute("href");
  return node.id || (node.matches?.(FIELDS) ? node.name : "");
}

const same = (a, b) => a.nodeName === b.nodeName && key(a) === key(b);
const NEARBY = 3;

// Fields typed in since their form was last sent are newer than any answer.
export const typedIn = new Set();

export function patch(was, now) {
  if (was.nodeType !== Node.ELEMENT_NODE) {
    if (was.nodeValue !== now.nodeValue) was.nodeValue = now.nodeValue;
    return;
  }
  // A leaf that the page already holds comes empty.
  if (now.dataset.digest && now.dataset.digest === was.dataset.digest) return;
  if (was.matches(FIELDS)) return patchField(was, now);
  if (was.isEqualNode(now) && !was.querySelector(FIELDS)) return;
  patchAttributes(was, now);
  if (!now.hasAttribute("data-parked")) patchChildren(was, now);
}

// Once the player has touched a field, it no longer follows its attributes.
function patchField(was, now) {
  const [typed, given] = [was.value, now.value];
  patchAttributes(was, now);
  patchChildren(was, now);
  if (was.type === "file") return;
  if (was.nodeName === "INPUT") was.checked = was.defaultChecked;
  if (typedIn.has(was) && was.value === typed) return;
  if (was.value !== given) was.value = given;
  if (typedIn.has(was)) enter(was, [typed]);
}

function patchAttributes(was, now) {
  // Whether a fold is open is the player's choice.
  const players = (name) => name === "open" && was.nodeName === "DETAILS";
  for (const name of was.getAttributeNames()) {
    if (!now.hasAttribute(name) && !players(name)) was.removeAttribute(name);
  }
  for (const { name, value } of now.attributes) {
    if (was.getAttribute(name) !== value) was.setAttribute(name, value);
  }
}

function patchChildren(was, now) {
  let place = was.firstChild;
  for (const wanted of [...now.childNodes]) {
    let match = place;
    let reach = wanted.id ? Infinity : key(wanted) ? NEARBY : 0;
    while (reach-- > 0 && match && !same(match, wanted)) match = match.nextSibling;
    if (!match || !same(match, wanted)) {
      was.insertBefore(wanted, place);
      continue;
    }
    place = dropUntil(place, match).nextSibling;
    patch(match, wanted);
  }
  dropUntil(place, null);
}

function dropUntil(node, stop) {
  while (node !== stop) {
    const following = node.nextSibling;
    node.remove();
    node = following;
  }
  return stop;
}
