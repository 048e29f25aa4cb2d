// Keeps a tap or a key from reaching a control that has only just taken another's place.
// It watches the page itself, so a new control needs to do nothing to be guarded.

const SETTLE_MS = 600;
const LONGEST_PRESS_MS = 1000;
const SLACK = 6; // pixels by which things may shift or overlap without it mattering
const PLACES = "button, a, label, .offered, .outcome";
const PRESSES = ["Enter", " "];

/** Guard everything in `room`. A control whose meaning changes says so in `data-about`. */
export function guard(room) {
  guardTaps(room);
  guardKeys(room);
}

function guardTaps(room) {
  const readyAt = new WeakMap();
  let places = [];
  let vacated = [];
  let pressedAt = 0;
  let timer = null;

  function survey() {
    const now = performance.now();
    const before = places;
    places = placesIn(room.querySelector("dialog[open]") ?? room);
    const gone = before.filter((old) => !places.some((place) => isSame(place, old)));
    vacated = [
      ...vacated.filter(({ until }) => until > now),
      ...gone.map((place) => ({ ...place, until: now + SETTLE_MS })),
    ];
    for (const place of places) {
      const last = vacated.findLast((old) => old.meaning !== place.meaning && overlap(old, place));
      if (last) readyAt.set(place.element, last.until);
      place.element.toggleAttribute("data-settling", Boolean(last));
    }
    clearTimeout(timer);
    if (vacated.length) timer = setTimeout(survey, vacated[0].until - now + 1);
  }

  function judge(event) {
    if (!event.detail) return; // it came from a key
    // A finger chose its target as it came down. A screen reader may click without one.
    const chosenAt = event.timeStamp - pressedAt < LONGEST_PRESS_MS ? pressedAt : event.timeStamp;
    if (chosenAt < readyAt.get(event.target.closest(PLACES))) swallow(event);
  }

  new MutationObserver(survey).observe(room, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "class", "open", "data-about"],
  });
  new ResizeObserver(survey).observe(room);
  addEventListener("scroll", survey); // an open dialog moves over the page
  room.addEventListener("pointerdown", notePress, true);
  room.addEventListener("click", judge, true);

  function notePress({ timeStamp }) {
    pressedAt = timeStamp;
  }
}

/** For the keyboard, a control's place is the focus. One that the reader steered to is ready. */
function guardKeys(room) {
  let readyAt = 0;
  room.addEventListener("focusin", () => {
    readyAt = performance.now() + SETTLE_MS;
  });
  room.addEventListener("keyup", ({ key }) => {
    if (!PRESSES.includes(key)) readyAt = 0;
  });
  room.addEventListener("keydown", (event) => {
    const isPress = PRESSES.includes(event.key) && event.target.matches("button");
    if (isPress && (event.repeat || event.timeStamp < readyAt)) swallow(event);
  });
}

function placesIn(root) {
  return Array.from(root.querySelectorAll(PLACES), placeOf).filter(({ width }) => width > 0);
}

function placeOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const { key, end, about } = element.dataset;
  const meaning = [element.id || key || end || element.textContent, about].join();
  return { element, meaning, x: x + scrollX, y: y + scrollY, width, height };
}

function isSame(one, other) {
  const isNear = (measure) => Math.abs(one[measure] - other[measure]) <= SLACK;
  return one.meaning === other.meaning && isNear("x") && isNear("y");
}

function overlap(one, other) {
  const along = (start, size) =>
    Math.min(one[start] + one[size], other[start] + other[size]) -
    Math.max(one[start], other[start]);
  return along("x", "width") > SLACK && along("y", "height") > SLACK;
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}
