// The page that stays: it keeps Python alive, and shows the game's pages in a frame.
// Its address follows the frame's after a #, so that any page can be reloaded or linked on any host.
import { fetchDirectly } from "./direct.js";
import { SAVES } from "./storage.js";

const { build, source, study } = document.documentElement.dataset;
const PLAY = new URL("play", location).pathname;
const workers = navigator.serviceWorker;
const [cover, bar, update, working] = ["cover", "bar", "update", "working"].map((id) => document.getElementById(id));
const frame = Object.assign(document.createElement("iframe"), { title: "Ploughshare", name: "game" });
// The share of the bar that the download takes, on a first visit.
const download = workers.controller ? 0 : 0.6;
let python;
// Another tab's request may come before this one has its worker.
const early = [];

const advance = (share) => (bar.value = Math.max(bar.value, share));
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const reload = () => navigator.locks.request(SAVES, () => location.reload());

function wanted() {
  const address = new URL(PLAY + location.hash.slice(1), location);
  return address.pathname.startsWith(`${PLAY}/`) ? address.href : `${PLAY}/`;
}

function mirror() {
  const { pathname, search, hash } = frame.contentWindow.location;
  const place = `#${pathname.slice(PLAY.length)}${search}${hash}`;
  if (pathname.startsWith(PLAY) && place !== location.hash) history.replaceState(null, "", place);
  document.title = frame.contentDocument.title;
}

// The browser's own Print takes the frame for one picture: it can be made whole, but has no breaks.
addEventListener("beforeprint", () => {
  frame.style.width = "44rem";
  frame.style.height = `${frame.contentDocument.documentElement.scrollHeight}px`;
});
addEventListener("afterprint", () => frame.removeAttribute("style"));

function printFrame(event) {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  frame.contentWindow.print();
}

function arrived() {
  const page = frame.contentDocument;
  if (!page) return refuse("The page could not be shown. Reload; every move so far is saved.");
  fetchDirectly(frame.contentWindow, PLAY, pass);
  page.addEventListener("updated", mirror);
  page.addEventListener("keydown", printFrame);
  page.addEventListener("click", copyLink);
  mirror();
  cover.hidden = !document.getElementById("why").textContent;
  frame.contentWindow.focus();
}

async function copyLink(event) {
  const link = event.target.closest("#shared-link");
  if (!link || !navigator.clipboard) return;
  event.preventDefault();
  await navigator.clipboard.writeText(link.href).then(
    () => (link.textContent = "The link is copied"),
    () => prompt("Copy this link:", link.href),
  );
}

// A solver may take many seconds, and a browser shows no sign that a frame is loading.
let slow;
function pass(asked, ports) {
  if (!python) return early.push([asked, ports]);
  python.postMessage(asked, ports);
  slow ??= setTimeout(() => (working.hidden = !cover.hidden), 1000);
}

function answered() {
  clearTimeout(slow);
  [slow, working.hidden] = [null, true];
}

let askedToPersist = false;
function hear({ data }) {
  if (data.progress) advance(download + (1 - download) * data.progress);
  if (data.answered) answered();
  if (data.fault) refuse(`The game could not start in this browser: ${data.fault.trim().split("\n").pop()}`);
  // A download that was opened in a tab of its own brings no page with it.
  if (data.download && !cover.hidden) setTimeout(() => frame.contentWindow.location.replace(`${PLAY}/`), 1000);
  // Some browsers put the question to the player, so it waits until there is a game to keep.
  if (data.saved && !askedToPersist) askedToPersist = navigator.storage?.persist?.();
}

workers.onmessage = ({ data, ports }) => {
  if (data.asked) return data.build === build ? pass(data.asked, ports) : reload();
  // A later build that cannot be fetched is tried again at the next visit.
  if (python) return;
  if (data.fetched) advance(download * data.fetched);
  if (data.full) refuse("This browser’s storage is full. The game needs 30 MB; make room, and reload.");
  else if (data.unfetched) refuse(`The game could not be downloaded: ${data.unfetched}. Reload to try again.`);
};

// A new build takes over between two moves, and every tab then starts again on it.
function watchForBuilds(registration) {
  workers.oncontrollerchange = reload;
  const offer = () => (update.hidden = !registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = watch;
  watch();
  offer();
  registration.waiting?.postMessage("take over if alone");
  document.getElementById("restart").onclick = () =>
    navigator.locks.request(SAVES, () => registration.waiting?.postMessage("take over"));
  document.getElementById("later").onclick = () => (update.hidden = true);
  const look = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", look);
  frame.addEventListener("load", look, { once: true });
}

async function start() {
  const registration = await workers.getRegistration();
  const isOurs = registration?.scope === new URL("./", location).href && registration.active;
  const ours = isOurs ? registration : await workers.register("service.js", { updateViaCache: "none" });
  if (workers.controller?.scriptURL !== new URL("service.js", location).href) {
    const claimed = next(workers, "controllerchange");
    // A forced reload goes round the service worker.
    ours.active?.postMessage("claim");
    await claimed;
    if (isOurs) return location.reload();
  }
  python = new Worker("python.js", { type: "module" });
  python.onmessage = hear;
  python.onerror = () => refuse("The game could not start in this browser. Reload to try again.");
  python.postMessage({ source, isStudy: study !== undefined });
  for (const request of early) pass(...request);
  workers.controller.postMessage("complete");
  advance(download + 0.05);
  watchForBuilds(ours);
  frame.addEventListener("load", arrived);
  frame.src = wanted();
  document.body.append(frame);
  addEventListener("hashchange", () => frame.contentWindow.location.replace(wanted()));
  addEventListener("keydown", printFrame);
}

start().catch((error) =>
  refuse(
    error.name === "TypeError"
      ? "The game could not be downloaded. Check the connection, and reload."
      : "This browser refuses to store anything for this site. Allow it to keep data, or leave private browsing, and reload.",
  ),
);
