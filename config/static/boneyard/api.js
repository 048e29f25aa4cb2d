// Calls to the HTTP API from a page, signed in by its cookie.

const ROOT = "/api/v1/";
const PATIENCE_MS = 8000;
const RETRY_MS = [300, 1000, 2000, 4000];
const AWAY = new Set([429, 502, 503, 504]);

/** The server's "no": its HTTP status, stable `code`, sentence and whole problem document. */
export class Refusal extends Error {
  constructor(status, problem) {
    super(problem.detail ?? gettext("Something went wrong on the server. Try again."));
    this.status = status;
    this.code = problem.code;
    this.problem = problem;
  }
}

/** Read `path`, such as "me/matches/". Waits out a lost connection; throws a Refusal. */
export function get(path) {
  return insist(path, { method: "GET" });
}

/** Send `body` until the server answers. Every try carries the same key, so it acts only once. */
export function post(path, body = {}) {
  return insist(path, {
    method: "POST",
    body: JSON.stringify(body),
    headers: {
      "Content-Type": "application/json",
      "Idempotency-Key": randomKey(),
      "X-CSRFToken": csrfToken(),
    },
  });
}

export function apiUrl(path) {
  return new URL(path, new URL(ROOT, location.href));
}

/** How long to wait after `failures` in a row; spread, so a hall's phones do not return as one. */
export function retryDelay(failures) {
  return RETRY_MS[Math.min(failures, RETRY_MS.length - 1)] * (0.75 + Math.random() / 2);
}

/** `fetch`, which gives up unless the whole answer has come within `ms`. */
export function fetchWithin(ms, url, request = {}) {
  const giveUp = new AbortController(); // Safari 15 has no AbortSignal.timeout
  setTimeout(() => giveUp.abort(), ms);
  return fetch(url, { ...request, signal: giveUp.signal });
}

async function insist(path, request) {
  for (let failures = 0; ; failures++) {
    const answer = await attempt(path, request);
    if (answer?.ok) return answer.body;
    if (answer) throw new Refusal(answer.status, answer.body ?? {});
    await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
  }
}

/** The server's answer, or null if none came. */
async function attempt(path, request) {
  try {
    const response = await fetchWithin(PATIENCE_MS, apiUrl(path), request);
    if (AWAY.has(response.status)) return null;
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return {
      ok: response.ok,
      status: response.status,
      body: isJson ? await response.json() : null,
    };
  } catch {
    return null;
  }
}

// Signing in on another tab changes the cookie, and leaves this page's own token out of date.
export function csrfToken() {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  return cookie?.[1] ?? document.querySelector("meta[name=csrf-token]")?.content;
}

// crypto.randomUUID exists only over HTTPS, which a club's hall may not have.
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
