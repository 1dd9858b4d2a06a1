// Keeps a running study's progress up to date. Without this, the page has a link to look again.
import { patch } from "./patch.js";

async function look() {
  const was = document.querySelector("[data-watch]");
  if (!was) return;
  try {
    const html = await (await fetch(location.href)).text();
    const now = new DOMParser().parseFromString(html, "text/html").querySelector("[data-watch]");
    if (!now) return location.reload();
    patch(was, now);
    const announcer = document.getElementById("announcer");
    const stage = was.querySelector("[data-announce]").textContent;
    if (announcer.textContent !== stage) announcer.textContent = stage;
  } catch {
    was.querySelector("label").textContent = "The game’s server does not answer.";
  }
  setTimeout(look, 700);
}

look();
