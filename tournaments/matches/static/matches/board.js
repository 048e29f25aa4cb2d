// The tiles on the table, and the open ends that a chosen tile can be sent to.

import { keep, svg, write } from "./elements.js";
import { drawForks } from "./forks.js";
import { planLine } from "./line-plan.js";
import { drawRails } from "./rails.js";
import { SQUARE, drawTile } from "./tiles.js";
import { planTrains } from "./train-plan.js";
import { openFoot, planTree } from "./tree-plan.js";
import { describeEnds } from "./words.js";

// For each kind of layout: where its tiles go, what lies under them, and the ends that must be met.
const LAYOUTS = {
  line: { plan: planLine, under: () => [], urgent: () => [] },
  trains: { plan: planTrains, under: drawRails, urgent: (position) => [position.open_double] },
  tree: { plan: planTree, under: drawForks, urgent: (position) => openFoot(position)?.toes ?? [] },
};
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  #rails = svg("g", {});
  #ends = svg("g", {});
  #tiles = svg("g", { class: "laid" });
  #points = svg("g", {});
  #camera = svg("g", { class: "camera" }, this.#rails, this.#tiles, this.#ends, this.#points);
  #frame;
  #position = null;
  #plan = null;

  constructor(frame, onEnd = () => {}) {
    this.#frame = frame;
    frame.addEventListener("click", ({ target }) => {
      const end = target.closest(".offered")?.dataset.end;
      if (end) onEnd(end);
    });
    new ResizeObserver(() => this.#position && this.#draw()).observe(frame);
  }

  /** Show a view, or anything shaped like one. A new tile flies in from the rectangle `from`. */
  show(position, from = null) {
    const newest = position.history.findLast((move) => move.action === "play")?.tile;
    const isNew = !this.#tiles.querySelector(`[data-key="${newest}"]`);
    if (position.line.centre !== this.#position?.line.centre) this.#plan = null;
    this.#position = position;
    this.#frame.setAttribute("aria-label", describeEnds(position));
    this.#frame.dataset.layout = position.layout_kind;
    this.#frame.classList.toggle("bare", !position.line.centre);
    this.#frame.style.setProperty("--lanes", position.seats.length + 1);
    const tiles = this.#draw();
    for (const [tile, element] of tiles) element.classList.toggle("newest", tile === newest);
    if (from?.width && isNew && tiles.has(newest) && !STILL.matches)
      this.#fly(tiles.get(newest), from);
  }

  /** Light up `ends`, and let them be tapped. */
  offer(ends) {
    for (const element of this.#camera.querySelectorAll("[data-end]")) {
      element.classList.toggle("offered", ends.includes(element.dataset.end));
    }
  }

  #draw() {
    const position = this.#position;
    const room = this.#frame.getBoundingClientRect();
    const offered = Array.from(this.#ends.querySelectorAll(".offered"), (end) => end.dataset.end);
    const layout = LAYOUTS[position.layout_kind];
    const plan = layout.plan(position, room, this.#plan);
    this.#plan = plan;
    const { x, y } = this.#origin(room);
    this.#camera.style.transform = `translate(${x}px, ${y}px) scale(${plan.scale / SQUARE})`;
    this.#camera.style.setProperty("--scale", plan.scale / SQUARE);
    // Only now, or the page would open with the camera gliding in from nowhere.
    if (!this.#camera.isConnected) this.#frame.append(svg("svg", {}, this.#camera));
    this.#rails.replaceChildren(...layout.under(plan, position));
    this.#drawEnds(plan.places.filter((place) => place.end), layout.urgent(position));
    this.offer(offered);
    this.#drawPoints(plan.places, room);
    return this.#drawTiles(plan.places.filter((place) => place.tile));
  }

  #drawTiles(places) {
    const tiles = keep(this.#tiles, places.map((place) => place.tile).sort(), drawTile);
    for (const place of places) {
      const element = tiles.get(place.tile);
      element.classList.toggle("spinner", place.tile === this.#position.spinner);
      put(element, place);
    }
    return tiles;
  }

  #drawEnds(places, urgent) {
    const ends = keep(
      this.#ends,
      places.map((place) => place.end),
      (end) => drawEnd(places.find((place) => place.end === end)),
    );
    for (const { end, pips, x, y, angle } of places) {
      const element = ends.get(end);
      element.classList.toggle("uncovered", urgent.includes(end));
      const isIdle = isBareArm(this.#position, end);
      element.classList.toggle("idle", isIdle);
      element.querySelector("text").textContent = isIdle ? `(${pips})` : pips;
      element.querySelector("g").setAttribute("transform", `rotate(${angle})`);
      put(element, { x, y, angle: 0 });
    }
  }

  /** The points of the latest play, beside its tile. Those of a play in doubt are not yet known. */
  #drawPoints(places, room) {
    const { history, call } = this.#position;
    const at = history.findLastIndex(
      (move, index) => move.action === "play" && !(call && index === history.length - 1),
    );
    const [play, next] = [history[at], history[at + 1]];
    const points = play?.points || play?.ignored?.points;
    const place = points && places.find(({ tile }) => tile === play.tile);
    const labels = keep(this.#points, place ? [play.tile] : [], () => svg("text", { class: "scored" }));
    for (const label of labels.values()) {
      write(label, `+${points}`);
      const wasCalled = next?.action === "muggins" && next.points > 0;
      label.classList.toggle("lost", wasCalled || "ignored" in play);
      const spots = beside(place, places);
      const spot = spots.find((each) => this.#fits(label, each, room)) ?? spots[0];
      put(label, { ...spot, angle: 0 });
    }
  }

  /** Whether all of `label` would be in the frame at a spot of the plan. */
  #fits(label, { x, y }, room) {
    const { scale } = this.#plan;
    const origin = this.#origin(room);
    const box = label.getBBox();
    const left = origin.x + (x + box.x / SQUARE) * scale;
    const top = origin.y + (y + box.y / SQUARE) * scale;
    const [width, height] = [box.width, box.height].map((size) => (size / SQUARE) * scale);
    return left > 0 && top > 0 && left + width < room.width && top + height < room.height;
  }

  /** Where the plan's origin is in the frame, in pixels. */
  #origin(room) {
    const { box, scale } = this.#plan;
    return {
      x: (room.width - (box.left + box.right) * scale) / 2,
      y: (room.height - (box.top + box.bottom) * scale) / 2,
    };
  }

  #fly(tile, start) {
    const room = this.#frame.getBoundingClientRect();
    const origin = this.#origin(room);
    const x = (start.left + start.width / 2 - room.left - origin.x) / this.#plan.scale;
    const y = (start.top + start.height / 2 - room.top - origin.y) / this.#plan.scale;
    const transform = transformTo({ x, y, angle: Number(tile.dataset.angle) });
    tile.animate([{ transform, opacity: 0.4, offset: 0 }], { duration: 450, easing: "ease-out" });
  }
}

/** A spinner's arm can be played on before it counts. */
function isBareArm({ rules, line }, end) {
  return Boolean(rules.fives) && (end === "up" || end === "down") && line[end].length === 0;
}

/** The spots round a tile: first the one with most room, or of equals the nearest the middle. */
function beside({ x, y, angle, tile }, places) {
  const [across, down] = angle % 180 ? [1.3, 1.6] : [1.8, 1];
  const others = places.filter((place) => place.tile !== tile);
  const room = (spot) =>
    Math.min(1.6, ...others.map((place) => Math.hypot(place.x - spot.x, place.y - spot.y))) -
    Math.hypot(spot.x, spot.y) / 1000;
  return [-1, 1]
    .flatMap((way) => [
      { x: x + way * across, y },
      { x, y: y + way * down },
    ])
    .sort((one, other) => room(other) - room(one));
}

/** A `short` end is one square, with others close above and below it. */
function drawEnd({ end, short }) {
  const centred = (width, height) => ({ x: -width / 2, y: -height / 2, width, height });
  return svg(
    "g",
    { class: "end", "data-end": end },
    svg(
      "g",
      {},
      svg("rect", { class: "reach", ...(short ? centred(220, 120) : centred(300, 210)) }),
      svg("rect", { class: "outline", ...centred(short ? 88 : 176, 84), rx: 14 }),
    ),
    svg("text", {}),
  );
}

/** Move an element to its place, turning it the short way round. */
function put(element, place) {
  const before = Number(element.dataset.angle ?? place.angle);
  const angle = place.angle + 360 * Math.round((before - place.angle) / 360);
  element.dataset.angle = angle;
  element.style.setProperty("--angle", `${angle}deg`);
  element.style.transform = transformTo({ ...place, angle });
}

function transformTo({ x, y, angle }) {
  return `translate(${x * SQUARE}px, ${y * SQUARE}px) rotate(${angle}deg)`;
}
