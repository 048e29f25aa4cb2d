// The reader's choices. Each is a checkbox, which this browser remembers.

/** Restore the checkbox `id`, and keep its changes. Returns it. */
export function preference(id) {
  const box = document.getElementById(id);
  const key = `boneyard.${id}`;
  try {
    box.checked = JSON.parse(localStorage.getItem(key)) ?? box.checked;
    box.addEventListener("change", () => localStorage.setItem(key, box.checked));
  } catch {
    // A browser may forbid storage. The choice then lasts as long as the page.
  }
  return box;
}
