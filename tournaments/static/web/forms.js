// Forms are sent once, however often they are tapped.

const PATIENCE_MS = 8000;
const sent = new Set();

/** Whether a form is on its way, so that the page is about to be replaced. */
export const isSending = () => sent.size > 0;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (sent.has(form)) return event.preventDefault();
  sent.add(form);
  setTimeout(() => sent.delete(form), PATIENCE_MS);
});
addEventListener("pageshow", (event) => event.persisted && sent.clear());

document.querySelector("[data-print]")?.addEventListener("click", () => print());
document.querySelector("form[data-send-at-once]")?.querySelector("button").click();
