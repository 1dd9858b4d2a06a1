// Gives a page a `fetch` that goes straight to its own tab's Python. That is quicker than the service
// worker, which also cannot tell which tab is asking, and a review's steps must all reach the same one.

export function fetchDirectly(page, root, pass) {
  async function answer(asked) {
    const { port1, port2 } = new MessageChannel();
    pass(asked, [port2]);
    const given = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    port1.close();
    const { Location: next } = given.headers;
    if (next) return answer({ ...asked, method: "GET", path: within(next), body: new ArrayBuffer(0) });
    // A response made by script has no address of its own.
    const headers = { "Content-Location": root + asked.path, ...given.headers };
    return new Response(given.status === 204 ? null : given.body, { status: given.status, headers });
  }

  function within(address) {
    const { pathname, search } = new URL(address, page.location);
    return pathname.slice(root.length) + search;
  }

  page.fetch = async (address, options) => {
    const request = new Request(new URL(address, page.location), options);
    const headers = { ...Object.fromEntries(request.headers), referer: page.location.href };
    return answer({ method: request.method, path: within(address), headers, body: await request.arrayBuffer() });
  };
}
