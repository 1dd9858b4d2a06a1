// Starts Pyodide in a worker. `packs.py` takes over its imports before it has finished starting.
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const beside = (name) => new URL(name, import.meta.url).href;
const put = (FS, name, buffer) => FS.writeFile(`/${name}`, new Uint8Array(buffer), { canOwn: true });

// An import cannot wait for a promise, and a worker is free to block.
function bring(FS, pack) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", beside(pack), false);
  try {
    request.send();
  } catch {
    return false;
  }
  if (request.status === 200) put(FS, pack, request.response);
  return request.status === 200;
}

export async function startPython() {
  const game = fetch(beside("game.pack")).then((response) => response.arrayBuffer());
  const python = await loadPyodide({
    indexURL: beside("./"),
    stdLibURL: beside("library.pack"),
    createPyodideModule,
    fsInit: async (FS) => put(FS, "game.pack", await game),
  });
  python.registerJsModule("_site_host", { bring: (pack) => bring(python.FS, pack) });
  return python;
}
