// Takes away what Safari 15.4 lacks, so that every browser test shows that the pages do without.

const NEWER = [
  [AbortSignal, "timeout", "any"],
  [Array, "fromAsync"],
  [Array.prototype, "toReversed", "toSorted", "toSpliced", "with"],
  [HTMLElement.prototype, "inert", "showPopover", "hidePopover", "togglePopover"],
  [HTMLFormElement.prototype, "requestSubmit"],
  [Iterator.prototype, "map", "filter", "find", "some", "every", "forEach", "toArray"],
  [Map, "groupBy"],
  [Object, "groupBy"],
  [Promise, "withResolvers"],
  [Set.prototype, "difference", "intersection", "union", "isSubsetOf"],
  [URL, "canParse", "parse"],
  [globalThis, "requestIdleCallback"],
];
for (const [owner, ...names] of NEWER) {
  for (const name of names) delete owner[name];
}

globalThis.FormData = class extends FormData {
  // biome-ignore lint/complexity/noUselessConstructor: it drops the second argument, the submitter
  constructor(form) {
    super(form);
  }
};

for (const owner of [Document.prototype, Element.prototype]) {
  for (const name of ["querySelector", "querySelectorAll", "matches", "closest"]) {
    const select = owner[name];
    if (!select) continue;
    owner[name] = function (selector) {
      if (/:(modal|popover-open|user-invalid)/.test(selector)) throw new SyntaxError(selector);
      return select.call(this, selector);
    };
  }
}
