// The set-up form shows only the fields that the chosen game and formats have.

import "../boneyard/game-chooser.js";

const form = document.getElementById("setup");
const all = (selector, within = form) => [...within.querySelectorAll(selector)];

const inGame = (field, game) => JSON.parse(field.dataset.games)[game];

/** Whether a yes-or-no option is on, by choice or as usual. */
function isOn(name, game) {
  const field = form.elements[`rules-${name}`];
  return field.value ? field.value === "True" : Boolean(inGame(field, game)?.default);
}

function showOptions(game) {
  for (const field of all("[data-games]")) {
    const option = inGame(field, game);
    const applies = Object.entries(option?.when ?? {}).every(([name, on]) => isOn(name, game) === on);
    // One that has been filled in stays, since it is sent and may be refused.
    field.closest(".field").hidden = !option || !(applies || field.value);
    limit(field, option);
    if (!option) continue;
    field.labels[0].textContent = option.label;
    const usual = field.dataset.usual ?? option.usual;
    if (field.options) field.options[0].textContent = usual;
    else field.placeholder = usual;
    if (field.required && !field.value) field.closest("details").open = true;
  }
}

/** A field of another game has no limits, or it would stop the form from where nobody sees it. */
function limit(field, option) {
  if (field.type === "number") [field.min, field.max] = [option?.min ?? "", option?.max ?? ""];
  else field.required = option?.min > 0 && !field.dataset.usual;
}

function showWaysToPlay(game) {
  const play = form.elements.play;
  if (!play) return; // a league is always played with real tiles
  const needsRealTiles = "needsRealTiles" in game.dataset;
  play.querySelector("[value=online]").disabled = needsRealTiles;
  if (needsRealTiles) play.value = "table";
}

function showPartnering(game) {
  const { partnering, "rules-partners": partners } = form.elements;
  if (!partnering) return;
  const isChosen = partners.value && inGame(partners, game.value);
  const isInPairs = isChosen ? partners.value === "True" : "inPairs" in game.dataset;
  partnering.closest(".field").hidden = !isInPairs;
}

/** A game without partners cannot rotate them. The field keeps its choice, for a game that can. */
function sendPartnering({ formData }) {
  if (form.elements.partnering?.closest(".field").hidden) formData.set("partnering", "fixed");
}

function showStages() {
  let isReached = true;
  for (const stage of all(".stage")) {
    const format = stage.querySelector("select").value;
    stage.hidden = !isReached && !format;
    for (const part of all("[data-formats]", stage)) {
      (part.closest(".field") ?? part).hidden = !part.dataset.formats.split(" ").includes(format);
    }
    for (const more of all(".of-stage", stage)) {
      more.hidden = !format || !more.querySelector(".field:not([hidden])");
    }
    isReached = Boolean(format);
  }
}

function showWhatApplies() {
  const [game] = form.elements["rules-preset"].selectedOptions;
  showOptions(game.value);
  showWaysToPlay(game);
  showPartnering(game);
  showStages();
}

form.addEventListener("change", showWhatApplies);
form.addEventListener("formdata", sendPartnering);
document.addEventListener("refreshed", showWhatApplies);
window.addEventListener("pageshow", showWhatApplies); // going back restores the fields late
showWhatApplies();
