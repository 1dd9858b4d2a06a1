// Keeps the progress of long work up to date. Without this, the page is loaded again.
import { patch } from "./patch.js";

async function look() {
  const was = document.querySelector("[data-watch]");
  if (!was) return;
  // Where there is no background, the work is done a step at a time, by posting to this address.
  const step = was.dataset.watch;
  let pause = 700;
  try {
    const answer = await (step ? fetch(step, { method: "POST" }) : fetch(location.href));
    const now = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById(was.id);
    if (!now) return location.reload();
    patch(was, now);
    const announcer = document.getElementById("announcer");
    const stage = was.querySelector("[data-announce]")?.textContent ?? "";
    if (announcer.textContent !== stage) announcer.textContent = stage;
    if (step) pause = 0;
  } catch {
    was.querySelector("label").textContent = "The game’s server does not answer.";
  }
  setTimeout(look, pause);
}

// On the site, a request that is made any sooner may be answered by another tab, which has no run.
addEventListener("load", () => setTimeout(look));
