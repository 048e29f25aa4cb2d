// Brings a part of the page into line with a fresh copy, keeping the nodes that are the same,
// and with them the focus, the scroll position and whatever is being typed.

/** `isKept(element)` picks out elements to leave exactly as they are. */
export function morph(old, fresh, isKept) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!isKept(old) && !old.isEqualNode(fresh)) {
    copyAttributes(old, fresh);
    morphChildren(old, fresh, isKept);
  }
}

function copyAttributes(old, fresh) {
  const isTheReaders = (name) => name === "open" && old.tagName === "DETAILS";
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isTheReaders(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphChildren(old, fresh, isKept) {
  const spare = new Map();
  for (const child of [...old.childNodes].reverse()) {
    const kind = kindOf(child);
    if (!spare.has(kind)) spare.set(kind, []);
    spare.get(kind).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(kindOf(child))?.pop(), child]);
  for (const unwanted of [...spare.values()].flat()) unwanted.remove();

  let next = old.firstChild;
  for (const [match, child] of pairs) {
    while (next && next !== match && givesWay(next, match)) {
      const inTheWay = next;
      next = next.nextSibling;
      inTheWay.remove();
    }
    if (match === next) next = next.nextSibling;
    else old.insertBefore(match ?? child, next);
    if (match) morph(match, child, isKept);
  }
}

/** Moving an element loses its scroll position and focus, so other nodes are moved around it. */
function givesWay(node, match) {
  if (match?.nodeType !== Node.ELEMENT_NODE) return false;
  return node.nodeType !== Node.ELEMENT_NODE || match.contains(document.activeElement);
}

function kindOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  return [node.nodeName, ...["id", "name", "type"].map((name) => node.getAttribute(name))].join();
}
