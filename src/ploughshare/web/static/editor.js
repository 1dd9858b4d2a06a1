// The rules editor: checks as one types, goes to a fault's line, and saves without the server.
const PAUSE = 500;
const byId = (id) => document.getElementById(id);

// The text area is as large as its text, so that it scrolls as one with the numbers beside it.
function fit() {
  const text = byId("text");
  const lines = text.value.split("\n");
  text.rows = lines.length + 30;
  text.cols = lines.reduce((most, line) => Math.max(most, line.length), 0) + 4;
  text.scrollTo(0, 0);
}

function goTo(number) {
  const text = byId("text");
  const lines = text.value.split("\n").slice(0, number);
  const end = lines.join("\n").length;
  text.focus({ preventScroll: true });
  text.setSelectionRange(end - lines.at(-1).length, end);
  byId(`line-${number}`)?.scrollIntoView({ block: "center" });
  byId("source").scrollLeft = 0;
}

function save(name) {
  const href = URL.createObjectURL(new Blob([byId("text").value], { type: "application/toml" }));
  const stem = name.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || "ploughshare";
  Object.assign(document.createElement("a"), { href, download: `${stem}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let typing;
function checkSoon() {
  clearTimeout(typing);
  typing = setTimeout(() => byId("editing").requestSubmit(byId("check")), PAUSE);
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "text") return;
  fit();
  checkSoon();
});
document.addEventListener("change", ({ target }) => target.id === "file" && target.form.requestSubmit());
document.addEventListener("updated", fit);
document.addEventListener("click", (event) => {
  const { line, name } = event.target.closest("[data-line], #save")?.dataset ?? {};
  if (line === undefined && name === undefined) return;
  event.preventDefault();
  line ? goTo(Number(line)) : save(name);
});

// What was typed and never sent has been put back by now.
addEventListener("pageshow", () => {
  fit();
  if (byId("text").value !== byId("text").defaultValue) checkSoon();
});
