// Table mode's keys. Digits can be typed faster than the server answers, so they wait their turn.
import { isInField, shortcut } from "./keys.js";

const root = document.documentElement;
const typed = [];
let sending = false;

// The game's page and a question's change places without a load, and both need these styles.
const styles = document.querySelector("link[data-table]");
if (styles) document.head.append(styles.cloneNode());

const control = (id) => document.getElementById(id);
const isDeciding = () => !!document.querySelector("[name=decision]");
const isDigit = (key) => /^\d$/.test(key);

function send(key) {
  const line = control("faces");
  if (key === "Backspace") return control("take-back")?.click();
  if (isDigit(key) && line?.dataset.sides > 9) {
    line.focus();
    line.value += key;
  } else if (isDigit(key) && line) {
    // A face that the die does not have is sent too, for the server to refuse with its reason.
    line.value = key;
    control("send").click();
    line.value = "";
  } else if (isDigit(key) || control("question") || isDeciding()) {
    // The typist is ahead of what is being asked, and the rest would land in the wrong place.
    typed.length = 0;
  } else {
    control("next")?.click();
  }
}

function drain() {
  if (root.hasAttribute("aria-busy")) return;
  if (sending && control("notice")) typed.length = 0;
  sending = false;
  while (typed.length && !sending) {
    send(typed.shift());
    sending = root.hasAttribute("aria-busy");
  }
}

new MutationObserver(drain).observe(root, { attributeFilter: ["aria-busy"] });

function onKey(event) {
  const { target } = event;
  if (event.key === "Enter" && target.dataset.enter) {
    event.preventDefault();
    return control(target.dataset.enter).click();
  }
  if (!control("question") && !control("table-bar")) return;
  const key = shortcut(event);
  // In the line of faces, a digit moves on as it does anywhere else on the page.
  const inLine = target.id === "faces" && target.dataset.sides <= 9 && !target.value;
  if (!key || (isInField(event) && !inLine)) return;
  const ahead = sending || typed.length > 0;
  // A digit that is pressed with a decision in sight picks one of its answers.
  if (isDigit(key) && isDeciding() && !ahead && !root.hasAttribute("aria-busy")) return;
  const behindDigits = ahead && (key === "n" || key === "Enter");
  // Backspace in a battle's form is far likelier a slip than a wish to leave it.
  const stepsBack = key === "Backspace" && (control("faces") || !control("question"));
  if (!isDigit(key) && !stepsBack && !behindDigits) return;
  event.preventDefault();
  event.stopPropagation();
  typed.push(key);
  drain();
}

addEventListener("keydown", onKey, { capture: true });
control("print")?.addEventListener("click", () => print());
