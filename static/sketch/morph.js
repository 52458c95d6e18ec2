// Makes one tree look like another while keeping its nodes, and with them scroll, focus and pictures.

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  return `${node.nodeName} ${node.id || node.dataset.text || node.classList[0] || ""}`;
}

/** Elements for which `isKept` is true are left exactly as they are. */
export function morph(node, model, isKept) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
  } else if (!isKept(node) && !node.isEqualNode(model)) {
    copyAttributes(node, model);
    morphChildren(node, model, isKept);
  }
}

function copyAttributes(element, model) {
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

function morphChildren(parent, model, isKept) {
  const spare = [...parent.childNodes];
  const pairs = [...model.childNodes].map((wanted) => {
    const index = spare.findIndex((child) => keyOf(child) === keyOf(wanted));
    return [index < 0 ? parent.ownerDocument.importNode(wanted, true) : spare.splice(index, 1)[0], wanted];
  });
  spare.forEach((child) => child.remove());

  // Moving a node takes its focus away, so whatever holds the focus stays and the rest go round it.
  const focused = parent.ownerDocument.activeElement;
  let next = null;
  for (const [child, wanted] of pairs.reverse()) {
    const inPlace = child.parentNode === parent && child.nextSibling === next;
    if (!inPlace && !child.contains(focused)) parent.insertBefore(child, next);
    morph(child, wanted, isKept);
    next = child;
  }
}
