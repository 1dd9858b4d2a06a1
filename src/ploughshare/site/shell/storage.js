// The saves in IndexedDB: the SQLite file in numbered blocks, and a stamp that every write changes.

// Several sites may share a host, and each has games of its own.
export const SAVES = `ploughshare saves ${new URL("./", import.meta.url).pathname}`;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let connection;
async function begin(mode) {
  if (!connection) {
    const opening = indexedDB.open(SAVES, 1);
    opening.onupgradeneeded = () => ["blocks", "notes"].forEach((name) => opening.result.createObjectStore(name));
    connection = await done(opening);
    connection.onclose = connection.onversionchange = disconnect;
  }
  const all = connection.transaction(["blocks", "notes"], mode, { durability: "strict" });
  return [all.objectStore("blocks"), all.objectStore("notes"), all];
}

export function disconnect() {
  connection?.close();
  connection = null;
}

// The blocks come only if the stamp is not the one in hand.
export async function read(inHand) {
  const [blocks, notes] = await begin("readonly");
  const [stamp = "", cookies = ""] = await Promise.all(["stamp", "cookies"].map((key) => done(notes.get(key))));
  return { stamp, cookies, blocks: stamp === inHand ? null : await done(blocks.getAll()) };
}

// All of it is on disk when this resolves, or none of it is.
export async function write(stamp, { blocks: changed, count, cookies }) {
  const [blocks, notes, all] = await begin("readwrite");
  const stored = new Promise((resolve, reject) => {
    all.oncomplete = resolve;
    all.onabort = () => reject(all.error);
  });
  try {
    for (const [number, block] of changed) blocks.put(block, number);
    blocks.delete(IDBKeyRange.lowerBound(count));
    notes.put(stamp, "stamp");
    notes.put(cookies, "cookies");
  } catch (error) {
    stored.catch(() => {});
    all.abort();
    throw error;
  }
  return stored;
}
