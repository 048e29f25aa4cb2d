// Turns the projector's pages. A list overflows into columns, and each windowful is a leaf.

const LEAF_MS = 10000;
let turns = 0;

function showLeaves() {
  for (const section of document.querySelectorAll(".wall section")) {
    const list = section.querySelector(".leaves");
    const step = list.clientWidth + parseFloat(getComputedStyle(list).columnGap);
    const leaves = Math.ceil(list.scrollWidth / step);
    const leaf = turns % leaves;
    list.style.translate = `${-leaf * step}px`;
    section.querySelector(".leaf-number").textContent = leaves > 1 ? `${leaf + 1} / ${leaves}` : "";
  }
}

function turn() {
  turns++;
  showLeaves();
}

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

setInterval(turn, LEAF_MS);
addEventListener("keydown", (event) => ["ArrowRight", " "].includes(event.key) && turn());
addEventListener("resize", showLeaves);
addEventListener("load", showLeaves);
document.addEventListener("refreshed", showLeaves);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
