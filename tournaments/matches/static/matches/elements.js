// Making elements. Children are appended as nodes or text, so a name is never read as markup.

export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The names whose conditions hold: classes({ seat: true, "in-turn": false }) is "seat". */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/**
 * Make `parent` hold one child for each key, in order, keeping the children that it has. A kept
 * child keeps its focus and can glide to a new place. Returns the children by key.
 */
export function keep(parent, keys, make) {
  const old = new Map(Array.from(parent.children, (child) => [child.dataset.key, child]));
  const kept = new Map(keys.map((key) => [key, old.get(key) ?? make(key)]));
  for (const [key, child] of old) if (!kept.has(key)) child.remove();
  let next = parent.firstElementChild;
  for (const [key, child] of kept) {
    child.dataset.key = key;
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  return kept;
}

/** Set an element's text only if it differs, as a screen reader repeats whatever is set. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The data that the page was rendered with. */
export function embedded(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}
