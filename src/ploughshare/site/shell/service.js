// The service worker: it holds one whole build, and passes the pages' requests to a tab's Python.
// The build puts BUILD above this: its id, and each file's size, digest and type, and when it is wanted.

const ROOT = new URL("./", location).pathname;
const PLAY = `${ROOT}play/`;
const BUILDS = `ploughshare build ${ROOT} `;
const CACHE = BUILDS + BUILD.id;
const WORTH_WATCHING = 2 ** 18;

const shells = async (options) =>
  (await clients.matchAll(options)).filter(({ url }) => [ROOT, `${ROOT}index.html`].includes(new URL(url).pathname));

async function tell(news) {
  for (const shell of await shells({ includeUncontrolled: true })) shell.postMessage(news);
}

// Digests keep out a file of another build, from a host that is halfway through an upload.
async function fromHost(name, count = () => {}) {
  const { size, digest, type } = BUILD.files[name];
  let response = await fetch(`${ROOT}${name}?${digest.slice(0, 8)}`, { cache: "no-store" });
  if (!response.ok) throw new Error(`${name} is missing from the site`);
  const transform = (chunk, out) => (count(chunk.length), out.enqueue(chunk));
  if (size > WORTH_WATCHING) response = new Response(response.body.pipeThrough(new TransformStream({ transform })));
  else count(size);
  const body = await response.arrayBuffer();
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  // Some hosts add a script of their own to every page.
  if (name !== "index.html" && digest !== Array.from(sum, (n) => n.toString(16).padStart(2, "0")).join("")) {
    throw new Error(`${name} is not as it was built`);
  }
  // Without this, a browser reads a sheet of drawings again whenever a page takes another from it.
  const lasting = name.startsWith("art/") && { "Cache-Control": "max-age=31536000, immutable" };
  return new Response(body, { headers: { "Content-Type": type, ...lasting } });
}

const keep = async (cache, name, count) => cache.put(ROOT + name, await fromHost(name, count));

const wanted = (when) => Object.keys(BUILD.files).filter((name) => BUILD.files[name].wanted === when);

// A first visit starts as soon as it can. A later build comes whole, with all that the last one had.
async function install() {
  const [cache, names] = [await caches.open(CACHE), wanted("first")];
  if (registration.active) {
    names.push(...wanted("soon"));
    for (const name of wanted("later")) if (await caches.match(ROOT + name)) names.push(name);
  }
  const total = names.reduce((sum, name) => sum + BUILD.files[name].size, 0);
  let [fetched, told] = [0, 0];
  const count = (bytes) => (fetched += bytes) - told > total / 20 && tell({ fetched: (told = fetched) / total });
  await Promise.all(names.map((name) => keep(cache, name, count)));
}

// What cannot be fetched now is tried again when a page asks for it, and at the next start.
async function complete() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map(({ url }) => new URL(url).pathname));
  await Promise.allSettled(wanted("soon").map((name) => held.has(ROOT + name) || keep(cache, name)));
}

addEventListener("install", (event) =>
  event.waitUntil(
    install().catch(async (error) => {
      await tell({ unfetched: error.message, full: error.name === "QuotaExceededError" });
      await caches.delete(CACHE);
      throw error;
    }),
  ),
);

async function activate() {
  await clients.claim();
  // Caches are listed oldest first, and a later one may belong to a build that is on its way.
  const names = await caches.keys();
  for (const name of names.slice(0, names.indexOf(CACHE))) if (name.startsWith(BUILDS)) await caches.delete(name);
}

addEventListener("activate", (event) => event.waitUntil(activate()));

async function obey(order) {
  if (order === "claim") return clients.claim();
  if (order === "complete") return complete();
  if (order === "take over" || (await shells({ includeUncontrolled: true })).length <= 1) return skipWaiting();
}

addEventListener("message", (event) => event.waitUntil(obey(event.data)));

async function fromPython(request, url) {
  const isOurs = request.referrer.startsWith(`${location.origin}/`);
  if (request.method !== "GET" && !isOurs) {
    return new Response("That came from another site’s page, so nothing was done.", { status: 403 });
  }
  const path = url.pathname.slice(PLAY.length - 1) + url.search;
  // Any tab can answer, and they are listed with the one last in use first.
  const [shell] = request.destination === "document" ? [] : await shells();
  if (!shell) return Response.redirect(`${ROOT}#${path}`, 303);
  const headers = { ...Object.fromEntries(request.headers), referer: request.referrer };
  const asked = { method: request.method, path, headers, body: await request.arrayBuffer() };
  const { port1, port2 } = new MessageChannel();
  shell.postMessage({ asked, build: BUILD.id }, [port2]);
  let watch;
  const given = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    watch = setInterval(async () => (await clients.get(shell.id)) || resolve(null), 1000);
  });
  clearInterval(watch);
  if (!given) return Response.error();
  if (given.headers.Location) return Response.redirect(given.headers.Location, given.status);
  return new Response([204, 304].includes(given.status) ? null : given.body, given);
}

async function kept(name) {
  const held = await caches.match(ROOT + name, { cacheName: CACHE });
  if (held) return held;
  const [cache, response] = await Promise.all([caches.open(CACHE), fromHost(name)]);
  // With no room to keep it, it can still be used.
  await cache.put(ROOT + name, response.clone()).catch(() => {});
  return response;
}

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (url.origin !== location.origin) return;
  if (url.pathname.startsWith(PLAY)) return event.respondWith(fromPython(event.request, url));
  // The pages ask for their styles and scripts at the host's root, wherever the site lies.
  const names = [url.pathname.slice(1), url.pathname.startsWith(ROOT) && (url.pathname.slice(ROOT.length) || "index.html")];
  const name = names.findLast((each) => Object.hasOwn(BUILD.files, each));
  if (name) event.respondWith(kept(name));
});
