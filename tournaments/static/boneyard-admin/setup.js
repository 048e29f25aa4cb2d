// The set-up form shows only the fields that the chosen game and formats have.

const form = document.getElementById("setup");
const all = (selector, within = form) => [...within.querySelectorAll(selector)];

function showOptions(game) {
  for (const field of all("[data-usual]")) {
    const usual = JSON.parse(field.dataset.usual)[game];
    field.closest(".field").hidden = usual === undefined;
    if (field.options) field.options[0].textContent = usual;
    else field.placeholder = usual;
  }
}

function showStages() {
  let isReached = true;
  for (const stage of all(".stage")) {
    const format = stage.querySelector("select").value;
    stage.hidden = !isReached && !format;
    for (const part of all("[data-formats]", stage)) {
      (part.closest(".field") ?? part).hidden = !part.dataset.formats.split(" ").includes(format);
    }
    isReached = Boolean(format);
  }
}

function showWhatApplies() {
  showOptions(form.elements["rules-preset"].value);
  showStages();
}

form.addEventListener("change", showWhatApplies);
document.addEventListener("refreshed", showWhatApplies);
showWhatApplies();
