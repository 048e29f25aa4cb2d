// The line under a list of games describes the one that is chosen.

function describeChosen() {
  for (const game of document.querySelectorAll("option[data-summary]:checked")) {
    const line = document.getElementById(`${game.closest("select").id}_helptext`);
    line.textContent = game.dataset.summary;
  }
}

document.addEventListener("change", describeChosen);
addEventListener("pageshow", describeChosen);
