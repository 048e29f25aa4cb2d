// What every page of the admin does: forms, questions, menus, links to copy and local times.

import { send, tell, watch } from "./sheet.js";

const NEWS_MS = 5000;

const all = (selector) => [...document.querySelectorAll(selector)];
const on = (type, listener) => document.addEventListener(type, listener);

function localiseTimes() {
  // The page's language, in the browser's regional form if it has one.
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((each) => each.split("-")[0] === lang) ?? lang;
  for (const time of all("time")) {
    const style = { dateStyle: "medium", timeStyle: "short", timeZone: time.dataset.zone };
    time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
  }
}

function presentNews() {
  for (const notice of all("#news .success")) setTimeout(() => notice.remove(), NEWS_MS);
  for (const dialog of all("dialog[open]:not([data-modal])")) {
    dialog.dataset.modal = ""; // Safari 15.4 has no :modal
    dialog.close();
    dialog.showModal();
  }
}

function focusFirstField(form) {
  const field = form?.querySelector("input:not([type=hidden], [type=checkbox])");
  field?.focus({ preventScroll: true });
  field?.select();
}

function showMistake(form) {
  const mistake = form.querySelector("[aria-invalid=true]");
  mistake?.closest("details")?.setAttribute("open", "");
  mistake?.focus();
  form.querySelector("[data-attend]")?.scrollIntoView({ block: "nearest" });
  // A browser will not send a file again once it has been mended on disk.
  // But one whose columns or options can be chosen has to be sent again as it is.
  if (form.elements.file && !form.querySelector("[name=column], [data-kept]")) form.elements.file.value = "";
}

function copyLink(button) {
  // The clipboard API is missing over a hall's plain HTTP.
  button.closest(".share").querySelector("input").select();
  if (document.execCommand("copy")) tell(gettext("Copied."), "success");
  presentNews();
}

function previewFile(field) {
  if (field.files[0].size > field.dataset.most) {
    const sentence = gettext("A list can be %(size)s MB at most. Save it as CSV, or split it.");
    tell(interpolate(sentence, { size: field.dataset.most / 2 ** 20 }, true));
    field.value = "";
  } else {
    field.form.querySelector("[value=preview]").click();
  }
}

on("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.elements.key || submitter?.formMethod === "dialog") return;
  event.preventDefault();
  send(form, submitter);
});

on("click", (event) => {
  const { target } = event;
  const button = target.closest("button");
  // By the second click of a double click, another button may have taken the place of the first.
  if (button?.form && event.detail > 1) event.preventDefault();
  if (button?.matches("[data-copy]")) copyLink(button);
  if (button?.matches("[data-reverse]")) {
    const boxes = [...button.form.elements.score];
    const reversed = boxes.map((_, index) => boxes[index ^ 1].value); // a series has many pairs
    for (const box of boxes) box.value = reversed.shift();
  }
  if (target.type === "file") target.value = ""; // or choosing the same file again would do nothing
  target.closest("#news > .notice")?.remove();
  for (const menu of all(".menu[open]")) menu.open = menu.firstElementChild.contains(target);
});

on("keydown", (event) => {
  if (event.key === "Escape") for (const menu of all(".menu[open]")) menu.open = false;
  // As in the round's list, Enter goes on to the next score, and saves after the last.
  const scores = all(".score-form input");
  if (event.key === "Enter" && scores.slice(0, -1).includes(event.target)) {
    event.preventDefault();
    const next = scores[scores.indexOf(event.target) + 1];
    next.focus();
    next.select();
  }
});

on("change", ({ target }) => target.files?.length && previewFile(target));

on("answered", ({ detail: { form, done } }) => {
  presentNews();
  if (!done) showMistake(form);
  else if (form.matches("[data-focus]:not([data-quick])")) focusFirstField(form);
});

on("refreshed", localiseTimes);
addEventListener("pageshow", (event) => event.persisted && location.reload());

localiseTimes();
presentNews();
if (matchMedia("(pointer: fine)").matches) focusFirstField(document.querySelector("[data-focus]"));
watch();
