// Run by the build, under Node: node prepare.mjs PYODIDE PACKAGES OUT LEVEL
import { pathToFileURL } from "node:url";

const [runtime, packages, out, level] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
// Bytecode is a fifth smaller without the column of every instruction.
const env = { PYTHONPATH: "/app", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ env });
python.mountNodeFS("/app", packages);
python.mountNodeFS("/out", out);
try {
  python.runPython("import importlib; importlib.invalidate_caches()");
  // What is compiled for the rehearsal is then not compiled again for the packs.
  python.runPython("import sys; sys.dont_write_bytecode, sys.pycache_prefix = False, '/tmp/compiled'");
  python.pyimport("ploughshare.site.preparing").prepare("/out", Number(level));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
