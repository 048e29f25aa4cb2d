// Helps readers to find themselves: the search for a name, and the mark on their own row.

// Letters that Unicode does not take apart into a plain one and an accent.
const PLAIN = {
  ...{ ø: "o", ß: "ss", æ: "ae", œ: "oe", đ: "d", ð: "d", ł: "l", þ: "th", ı: "i", ħ: "h" },
  ...{ ŋ: "n", ŧ: "t", ς: "σ", "\u06cc": "\u064a", "\u06a9": "\u0643", "–": "-", "‐": "-" },
};
const SEARCH = `boneyard-find ${location.pathname}`;

const box = () => document.getElementById("find");

/** Blind to case, accents, spacing and the kind of apostrophe, as the server's searches are. */
function plain(text) {
  const letters = text.normalize("NFKD").toLowerCase();
  return letters.replace(/[\p{M}\p{Cf}\s'’‘ʼ`]/gu, "").replace(/./gu, (one) => PLAIN[one] ?? one);
}

function find() {
  const wanted = plain(box()?.value ?? "");
  const items = [...document.querySelectorAll("[data-findable]")];
  for (const item of items) item.hidden = !plain(item.textContent).includes(wanted);
  document.getElementById("nobody-found")?.remove();
  if (wanted && items.every((item) => item.hidden)) sayNobodyIsFound();
}

function sayNobodyIsFound() {
  const notice = document.createElement("p");
  const sentence = gettext("Nobody on this page is called “%(name)s”.");
  notice.textContent = interpolate(sentence, { name: box().value.trim() }, true);
  Object.assign(notice, { id: "nobody-found", className: "card empty" });
  notice.setAttribute("role", "status");
  box().parentElement.after(notice);
}

/** The search goes with the reader to another round, or back to this page. */
function keep(text) {
  try {
    sessionStorage.setItem(SEARCH, text);
  } catch {
    // The browser keeps nothing for this site.
  }
}

function kept() {
  try {
    return sessionStorage.getItem(SEARCH) ?? "";
  } catch {
    return "";
  }
}

/** The part that refreshes is the same for everyone, so the page's own head names the reader. */
function markOwnRow() {
  const entry = document.querySelector("meta[name=own-entry]")?.content;
  for (const row of document.querySelectorAll("tr[data-entry]")) {
    if (row.dataset.entry === entry) row.setAttribute("aria-current", "true");
  }
}

function update() {
  if (box() && !box().value) box().value = kept();
  find();
  markOwnRow();
}

document.addEventListener("input", ({ target }) => {
  if (target !== box()) return;
  keep(target.value);
  find();
});
document.addEventListener("refreshed", update);
update();
