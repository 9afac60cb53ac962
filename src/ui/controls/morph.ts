/**
 * Changes markup in place, so that whatever stays keeps what the browser knows of it: a caret, an open list, how far it
 * is scrolled, and a click that is half made.
 */

/** What a button's data may say that does not make it another button. */
const PASSING = ["tooltipText", "confirm", "why"];

/** What tells a control from its neighbours across redraws: its `data-key`, its field, or else all that it sends. */
export function keyOf({ dataset }: HTMLElement): string {
  const sent = Object.entries(dataset).filter(([name]) => !PASSING.includes(name));
  return dataset.key ?? dataset.field ?? sent.join();
}

/** A button never becomes another, since the focus or the pointer that is on it was meant for the first. */
const identityOf = (element: HTMLElement): string =>
  `${element.localName} ${element.classList[0] ?? ""} ${keyOf(element)}`;

const isElement = (node: Node): node is HTMLElement => node.nodeType === Node.ELEMENT_NODE;

function update(old: HTMLElement, fresh: HTMLElement): HTMLElement {
  if (old.isEqualNode(fresh)) return old;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  adopt(old, fresh);
  return old;
}

function adopt(parent: HTMLElement, fresh: ParentNode): void {
  const spare = new Map<string, HTMLElement[]>();
  for (const child of [...parent.childNodes].filter(isElement)) {
    const identity = identityOf(child);
    spare.set(identity, [...(spare.get(identity) ?? []), child]);
  }
  const children = [...fresh.childNodes].map((node) => {
    const twin = isElement(node) && spare.get(identityOf(node))?.shift();
    return twin ? update(twin, node) : node;
  });
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** Makes the inside of an element match this markup. Whatever has another `data-key` is made anew. */
export function morph(element: HTMLElement, html: string): void {
  const template = element.ownerDocument.createElement("template");
  template.innerHTML = html;
  adopt(element, template.content);
}
