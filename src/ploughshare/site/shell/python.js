// The worker that runs the game. Every tab has one, and they take turns at the saves.
import { failure } from "./failure.js";
import { startPython } from "./runtime.js";
import { SAVES, disconnect, read, write } from "./storage.js";

const FULL = `Nothing was saved: this browser’s storage is full. Your games are as they were.
  Make room on the device and try again, or back them up from the start page.`;
const REFUSED = `Nothing was done: this browser refuses to store games for this site.
  Allow it to keep data, or leave private browsing, and try again.`;
const STOPPED = "The game has stopped working in this tab. Reload it; every move so far is saved.";

let python, site, garbage;
// The stamp of the saves that Python holds, or null if they must be read afresh.
let inHand = null;

async function start({ source, isStudy }) {
  const study = isStudy ? fetch("study.json").then((response) => response.text()) : "";
  python = await startPython();
  postMessage({ progress: 0.4 });
  // Loading makes no garbage, and looking for it takes a tenth of the time.
  python.runPython("import gc; gc.disable()");
  python.pyimport("flask");
  postMessage({ progress: 0.6 });
  site = python.pyimport("ploughshare.site.answering").Site(new URL("./", location).href, source, await study);
  garbage = python.pyimport("ploughshare.web.serving.garbage");
  garbage.put_off();
  python.runPython("gc.enable()");
  postMessage({ progress: 0.9 });
}

function call(method, ...values) {
  const given = python.toPy(values);
  const result = python.pyimport("ploughshare.site.answering").call(site, method, given);
  given.destroy();
  const plain = result?.toJs({ dict_converter: Object.fromEntries });
  result?.destroy();
  return plain;
}

// A workbook can abort the Python that reads it, so it has one of its own.
function readApart(workbook) {
  const reader = new Worker(new URL("workbook.js", import.meta.url), { type: "module" });
  let timer;
  return new Promise((resolve) => {
    reader.onerror = (event) => (event.preventDefault(), resolve([new Uint8Array(), false]));
    reader.onmessage = ({ data }) => {
      if (data !== "started") return resolve([data, false]);
      timer = setTimeout(resolve, workbook.seconds * 1000, [new Uint8Array(), true]);
    };
    reader.postMessage(workbook);
  }).finally(() => (clearTimeout(timer), reader.terminate()));
}

function unstored(error) {
  inHand = null;
  disconnect();
  return failure(507, error?.name === "QuotaExceededError" ? FULL : REFUSED);
}

async function answer({ method, path, headers, body }) {
  let stored;
  try {
    stored = await read(inHand);
  } catch (error) {
    return unstored(error);
  }
  if (stored.blocks) call("load", stored.blocks);
  inHand = null;
  const ask = () => call("answer", method, path, headers, new Uint8Array(body), stored.cookies);
  let given = ask();
  while (given.workbook) {
    call("take_workbook", given.workbook.content, ...(await readApart(given.workbook)));
    given = ask();
  }
  const stamp = given.blocks.length ? crypto.randomUUID() : stored.stamp;
  try {
    if (given.blocks.length || given.cookies !== stored.cookies) await write(stamp, given);
  } catch (error) {
    return unstored(error);
  }
  if (given.blocks.length) postMessage({ saved: true });
  if (given.headers["Content-Disposition"]?.startsWith("attachment")) postMessage({ download: true });
  inHand = stamp;
  return { status: given.status, headers: given.headers, body: given.body };
}

let started;
onmessage = async ({ data, ports: [port] }) => {
  if (!port) {
    started = start(data);
    return started.catch((error) => postMessage({ fault: String(error.message ?? error) }));
  }
  try {
    await started;
    port.postMessage(await navigator.locks.request(SAVES, () => answer(data)));
  } catch (error) {
    console.error(error);
    port.postMessage(failure(500, STOPPED));
  }
  postMessage({ answered: true });
  garbage?.collect_if_due();
};
