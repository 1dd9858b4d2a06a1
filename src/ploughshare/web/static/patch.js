// Makes one tree like another while keeping the nodes that stay, and with them focus and scroll.
import { enter } from "./entries.js";

const FIELDS = "input, select, textarea";
const isField = (name) => name === "INPUT" || name === "SELECT" || name === "TEXTAREA";

// A drawing's <use> is rebuilt when its address changes, so it is known by that.
function key(node, name) {
  if (name === "#text") return "";
  if (name === "use") return node.getAttribute("href");
  return node.id || (isField(name) ? node.name : "");
}

const NEARBY = 3;

// Fields typed in since their form was last sent are newer than any answer.
export const typedIn = new Set();

export function patch(was, now, name = was.nodeName) {
  if (name[0] === "#") {
    if (was.nodeValue !== now.nodeValue) was.nodeValue = now.nodeValue;
    return;
  }
  if (isField(name)) return patchField(was, now);
  if (was.isEqualNode(now) && !was.querySelector(FIELDS)) return;
  // A part that the page already holds comes empty.
  const digest = now.getAttribute("data-digest");
  if (digest && digest === was.getAttribute("data-digest")) return;
  // One that holds nothing of the player's is replaced sooner than it is compared.
  if (now.hasAttribute("data-whole")) return was.replaceWith(now);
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
  for (const name of now.getAttributeNames()) {
    const value = now.getAttribute(name);
    if (was.getAttribute(name) !== value) was.setAttribute(name, value);
  }
}

function patchChildren(was, now) {
  let place = was.firstChild;
  for (let wanted = now.firstChild, next; wanted; wanted = next) {
    next = wanted.nextSibling;
    const name = wanted.nodeName;
    const sought = key(wanted, name);
    const fits = (node) => node.nodeName === name && key(node, name) === sought;
    let match = place;
    let reach = !sought ? 0 : wanted.id ? Infinity : NEARBY;
    while (match && !fits(match)) match = reach-- > 0 ? match.nextSibling : null;
    if (!match) {
      was.insertBefore(wanted, place);
      continue;
    }
    place = dropUntil(place, match).nextSibling;
    patch(match, wanted, name);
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
