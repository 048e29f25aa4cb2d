// Brings part of a page up to date in place, so that focus, scrolling and typing all survive.

/** Make `shown` like `fresh`. A form with the same id is the reader's, and is left alone. */
export function patch(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.data !== fresh.data) shown.data = fresh.data;
  } else if (shown.localName !== "form" && !shown.isEqualNode(fresh)) {
    patchAttributes(shown, fresh);
    patchChildren(shown, fresh);
  }
}

function patchAttributes(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

function patchChildren(shown, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...shown.children]) if (child.id && !ids.has(child.id)) child.remove();

  let next = shown.firstChild;
  for (const node of wanted) {
    const twin = node.id ? siblingWithId(next, node.id) : isAlike(next, node) && next;
    if (twin) {
      // Moving the twin would take the focus from it, so what stands before it gives way.
      while (next !== twin) next = setAside(next);
      next = twin.nextSibling;
      patch(twin, node);
    } else {
      shown.insertBefore(node, next);
    }
  }
  while (next) next = setAside(next);
}

function isAlike(shown, fresh) {
  return shown !== null && !shown.id && shown.nodeName === fresh.nodeName;
}

function siblingWithId(node, id) {
  while (node && node.id !== id) node = node.nextSibling;
  return node;
}

function setAside(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
