// The service worker of /fixtures/. Where the server does not answer in time, it gives a card's
// page and files as kept-cards.js has kept them, so that a reload in the pub ends nobody's evening.

const PATIENCE_MS = 3000;
const KEPT = /\/card\/$|\.(css|js|svg)$/;

async function freshOrKept(request) {
  const fresh = fetch(request);
  const answered = fresh.then(
    (response) => response.status < 500 && response,
    () => null,
  );
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const inTime = await Promise.race([answered, late]);
  return inTime || (await caches.match(request, { ignoreVary: true })) || fresh;
}

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && KEPT.test(new URL(url).pathname)) {
    event.respondWith(freshOrKept(event.request));
  }
});
