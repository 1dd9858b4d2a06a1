// Updates the page in place. Every form and link that it handles also works without it.
import { keepEntries, keptValue, restoreEntries, unfoldEntries } from "./entries.js";
import { isInField, shortcut } from "./keys.js";
import { patch, typedIn } from "./patch.js";
import "./sound.js";

const root = document.documentElement;
const announcer = document.getElementById("announcer");
const phone = matchMedia("(max-width: 62rem)");
const waiting = [];
let busyWith = null;
let leaving = false;
// The button that has sent this page's entries, while the browser loads the next page whole.
let sentBy = null;

root.classList.add("has-script");

const news = (page) =>
  [...page.querySelectorAll("[data-announce]")].map((each) => each.textContent.trim());

function show(html, address, sender) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const [was, now] = [document, fresh].map((each) => each.getElementById("page"));
  if (now?.dataset.kind !== was.dataset.kind) {
    // Another kind of page has other styles, so the browser loads it whole.
    if (now?.dataset.kind === "error") return complain(fresh.getElementById("cause").textContent);
    [leaving, sentBy] = [true, sender];
    return location.assign(address);
  }
  const focused = document.activeElement;
  const heard = new Set(news(was));
  const unheard = news(now).filter((line) => !heard.has(line));
  keepEntries(sender);
  // This lays the page out and restyles every link, so it goes first, and only if it must.
  if (new URL(address, location).href !== location.href) history.replaceState(null, "", address);
  const deck = document.querySelector(".deck")?.id;
  patch(was, now);
  if (document.querySelector(".deck")?.id !== deck) requestAnimationFrame(showNewestCard);
  document.title = fresh.title;
  for (const [name, value] of Object.entries(fresh.documentElement.dataset)) {
    if (root.dataset[name] !== value) root.dataset[name] = value;
  }
  restoreEntries();
  if (unheard.length) announcer.textContent = unheard.join(" ");
  if (focused !== document.body && document.activeElement !== focused) {
    const heir = document.getElementById(focused.id) ?? document.getElementById("next");
    heir?.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("updated"));
}

function complain(message) {
  const notice = Object.assign(document.createElement("p"), { id: "notice", className: "notice" });
  notice.textContent = message;
  document.getElementById("notices").replaceChildren(notice);
}

// One request at a time, each made against the page that the last one brought.
async function load(source, address, body) {
  if (busyWith !== null) {
    const { id, dataset } = source;
    if (id && (id !== busyWith || "repeat" in dataset)) waiting.push(() => press(document.getElementById(id)));
    return;
  }
  busyWith = source.id;
  for (const field of typedIn) {
    if (!field.isConnected || (body && [source, source.form].includes(field.form))) typedIn.delete(field);
  }
  root.setAttribute("aria-busy", "true");
  try {
    const held = [...document.querySelectorAll("[data-digest]")].map((leaf) => leaf.dataset.digest);
    const headers = { Prefer: "return=representation", Held: held.join(" ") };
    const response = await fetch(address, { method: body ? "POST" : "GET", body, headers });
    if (!response.ok) waiting.length = 0;
    const arrivedAt = response.headers.get("Content-Location") ?? response.url;
    if (response.status === 204) root.dataset.theme = source.value;
    else show(await response.text(), arrivedAt, body && response.ok ? source : null);
  } catch {
    waiting.length = 0;
    complain("The game’s server does not answer. Start it again; every move so far is saved.");
  }
  if (leaving) return;
  if (source.id === "next" || source.id === "go-on") showWhatCame();
  if (source.id === "roll") document.querySelector(".deck")?.scrollIntoView({ block: "nearest" });
  if (source.matches(".orders .tabs a")) showPanel(source);
  if (source.id === "closer") centre(document.getElementById("view-town"));
  busyWith = null;
  root.removeAttribute("aria-busy");
  while (waiting.length && busyWith === null) waiting.shift()();
}

// On a phone the page scrolls: to the orders after the harvest, to a fight, or else to the picture.
function showWhatCame() {
  if (!phone.matches) return;
  const matter = document.querySelector(".deck.waiting, .stage-investment .cautions, .plate .battle");
  matter ? matter.scrollIntoView() : scrollTo(0, 0);
}

// Tabs at the foot of a phone's screen would open their panel out of sight.
function showPanel(tab) {
  if (phone.matches && tab.getBoundingClientRect().top > innerHeight / 2) tab.scrollIntoView();
}

// A card that waits for an answer may lie under many others.
function showNewestCard() {
  const card = document.querySelector(".waiting > :last-child");
  if (card) card.parentNode.scrollTop = card.offsetTop;
}

function centre(view) {
  view.scrollTo((view.scrollWidth - view.clientWidth) / 2, (view.scrollHeight - view.clientHeight) * 0.65);
}

function press(control) {
  // Links in a drawing have no click().
  control?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
}

// A page that the Back button brings out of the browser's memory may be out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("pagehide", () => keepEntries(sentBy));

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("here" in form.dataset)) return sendOnce(event);
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, event.submitter));
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  load(event.submitter ?? form, action, body);
});

// Pressed again while its answer is on the way, a button would found a second game. But a download
// or a cancelled load leaves the page standing, so in the end the button works again.
const PATIENCE = 10_000;
let patience;
function sendOnce(event) {
  const sender = event.submitter ?? event.target;
  if (sender === sentBy) return event.preventDefault();
  sentBy = sender;
  clearTimeout(patience);
  patience = setTimeout(() => (sentBy = null), PATIENCE);
}

// The server may answer between the two halves of a double click, which must still act once.
let clicked = false;
function isSecondHalf({ detail, target }) {
  const beganElsewhere = !clicked;
  clicked = true;
  const button = target.closest("button");
  return detail === 2 && (beganElsewhere || (button?.type === "submit" && !("repeat" in button.dataset)));
}

document.addEventListener("click", (event) => {
  if (isSecondHalf(event)) return event.preventDefault();
  const target = event.target;
  for (const open of document.querySelectorAll("details.pop[open]")) {
    if (!open.contains(target)) open.open = false;
  }
  target.closest("#notice")?.remove();
  const link = target.closest("a[href]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) follow(link, event);
  const stepper = target.closest("[data-steps]");
  if (stepper) step(document.getElementById(stepper.dataset.steps), Number(stepper.dataset.by));
});

function follow(link, event) {
  const address = link.getAttribute("href");
  if ("here" in link.dataset) {
    event.preventDefault();
    load(link, address);
  } else if (busyWith !== null && !leaving) {
    // Leaving now would cut off an order on its way, such as a crew that has just been typed.
    event.preventDefault();
    waiting.push(() => location.assign(address));
  }
}

// Fields that share a total take from each other once it is all spoken for.
function step(field, by) {
  field.value = Math.max(0, Math.min(Number(field.max), Number(field.value) + by));
  const group = field.closest("[data-shares]");
  for (const other of group?.querySelectorAll("input") ?? []) {
    const left = Number(group.dataset.shares) - Number(field.value);
    if (other !== field) other.value = Math.min(Number(other.value), left);
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.sends) press(document.getElementById(target.dataset.sends));
  if ("looks" in target.dataset) look(target);
});

let typing;
document.addEventListener("input", ({ target }) => {
  sentBy = null;
  if (!target.matches("[type=radio], [type=checkbox]")) typedIn.add(target);
  if (!("searches" in target.dataset)) return;
  clearTimeout(typing);
  const search = () => (busyWith === null ? look(target) : (typing = setTimeout(search, 50)));
  typing = setTimeout(search, 150);
});

// A choice that changes only what is shown goes into the address.
function look(choice, value = choice.value) {
  const address = new URL(location.href);
  address.searchParams.set(choice.name, value);
  load(choice, address);
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    document.getElementById("notice")?.remove();
    const open = document.querySelector("details.pop[open]");
    if (!open) return press(document.getElementById("put-away"));
    open.open = false;
    return open.querySelector("summary").focus();
  }
  const key = isInField(event) ? null : shortcut(event);
  const control = key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control) {
    event.preventDefault();
    if (control.matches("input")) control.focus();
    if (!control.matches("input:not([type=radio])")) press(control);
  }
});

restoreEntries();
unfoldEntries();
showNewestCard();
// A link back to this page does not have the choice that its address had.
const unchosen = !document.querySelector("[data-looks]:checked") && document.querySelector("[data-looks]");
if (unchosen && keptValue(unchosen)) look(unchosen, keptValue(unchosen));
