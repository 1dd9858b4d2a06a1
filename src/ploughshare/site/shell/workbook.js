// A worker that runs `roster/workbook_process.py` once, as the installed program's child process does.
import { startPython } from "./runtime.js";

const MOST_BYTES = 512 * 2 ** 20;
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 2 ** 16 > MOST_BYTES) throw new RangeError("Out of memory");
  return grow.call(this, pages);
};

onmessage = async ({ data: { content, program, argv } }) => {
  try {
    const python = await startPython();
    postMessage("started");
    python.FS.writeFile("/tmp/in", content);
    python.runPython(`import sys
sys.argv[1:], sys.stdin, sys.stdout = ${JSON.stringify(argv)}, open("/tmp/in"), open("/tmp/out", "w")`);
    python.runPython(program);
    python.runPython("sys.stdout.flush()");
    postMessage(python.FS.readFile("/tmp/out"));
  } catch {
    postMessage(new Uint8Array());
  }
};
