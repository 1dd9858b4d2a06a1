// The service worker: it holds one whole build, and passes the pages' requests to a tab's Python.
// The build puts BUILD above this: its id, and each file's size, digest and type.

const ROOT = new URL("./", location).pathname;
const PLAY = `${ROOT}play/`;
const BUILDS = `ploughshare build ${ROOT} `;
const CACHE = BUILDS + BUILD.id;

const shells = async (options) =>
  (await clients.matchAll(options)).filter(({ url }) => [ROOT, `${ROOT}index.html`].includes(new URL(url).pathname));

async function tell(news) {
  for (const shell of await shells({ includeUncontrolled: true })) shell.postMessage(news);
}

// Digests keep out a file of another build, from a host that is halfway through an upload.
async function install() {
  const [cache, files] = [await caches.open(CACHE), Object.entries(BUILD.files)];
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  let [fetched, told] = [0, 0];
  const counted = (chunk, out) => {
    fetched += chunk.length;
    if (fetched - told > total / 50) tell({ fetched: (told = fetched) / total });
    out.enqueue(chunk);
  };
  const keep = async ([name, { digest, type }]) => {
    const response = await fetch(`${ROOT}${name}?${digest.slice(0, 8)}`, { cache: "no-store" });
    if (!response.ok) throw new Error(`${name} is missing from the site`);
    const body = await new Response(response.body.pipeThrough(new TransformStream({ transform: counted }))).arrayBuffer();
    const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
    // Some hosts add a script of their own to every page.
    if (name !== "index.html" && digest !== Array.from(sum, (n) => n.toString(16).padStart(2, "0")).join("")) {
      throw new Error(`${name} is not as it was built`);
    }
    await cache.put(ROOT + name, new Response(body, { headers: { "Content-Type": type } }));
  };
  await Promise.all(files.map(keep));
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

const kept = async (name) => (await caches.match(ROOT + name, { cacheName: CACHE })) ?? fetch(ROOT + name);

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (url.origin !== location.origin) return;
  if (url.pathname.startsWith(PLAY)) return event.respondWith(fromPython(event.request, url));
  // The pages ask for their styles and scripts at the host's root, wherever the site lies.
  const names = [url.pathname.slice(1), url.pathname.startsWith(ROOT) && (url.pathname.slice(ROOT.length) || "index.html")];
  const name = names.findLast((each) => Object.hasOwn(BUILD.files, each));
  if (name) event.respondWith(kept(name));
});
