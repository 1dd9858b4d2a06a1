// An answer for when Python's cannot be given. `page.js` shows its cause as a notice.
export function failure(status, cause) {
  const root = new URL("./", import.meta.url).pathname;
  const body = `<!doctype html><html lang="en-GB"><meta charset="utf-8"><title>Ploughshare</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/static/css/base.css"><link rel="stylesheet" href="/static/css/pages.css">
<div id="page" data-kind="error"><main class="leaf"><h1>That could not be done</h1>
<p id="cause">${cause}</p><p><a href="${root}play/">To the start page</a></p></main></div>`;
  return { status, headers: { "Content-Type": "text/html; charset=utf-8" }, body };
}
