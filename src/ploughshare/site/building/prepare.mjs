// Run by the build, under Node: node prepare.mjs PYODIDE PACKAGES OUT
import { pathToFileURL } from "node:url";

const [runtime, packages, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
// Bytecode is a fifth smaller without the column of every instruction.
const env = { PYTHONPATH: "/app", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ env });
python.mountNodeFS("/app", packages);
python.mountNodeFS("/out", out);
try {
  python.runPython("import importlib; importlib.invalidate_caches()");
  python.pyimport("ploughshare.site.preparing").prepare("/out");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
