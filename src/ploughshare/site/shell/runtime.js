// Starts Pyodide in a worker, with one of the site's packs unpacked under /app.
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const beside = (name) => new URL(name, import.meta.url).href;

async function unzipped(name) {
  const { body } = await fetch(beside(name));
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).blob();
}

// Decompressed, a pack is a line of JSON with each file's path and size, and then the files.
function unpack(FS, bytes) {
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    FS.mkdirTree(`/app/${path}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`/app/${path}`, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

export async function startPython(pack) {
  const packed = fetch(beside(pack)).then((response) => response.arrayBuffer());
  const library = URL.createObjectURL(await unzipped("library.pack"));
  const python = await loadPyodide({
    indexURL: beside("./"),
    stdLibURL: library,
    createPyodideModule,
    env: { PYTHONPATH: "/app", PYTHONDONTWRITEBYTECODE: "1" },
  });
  URL.revokeObjectURL(library);
  const decompress = python.runPython("from compression import zstd; lambda given: zstd.decompress(given.to_bytes())");
  const files = decompress(await packed);
  unpack(python.FS, files.toJs());
  files.destroy();
  python.runPython("import sys; sys.path_importer_cache.pop('/app', None)");
  return python;
}
