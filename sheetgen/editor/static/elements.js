// Finding elements, listening to them, and bringing them up to date.

export function byId(id) {
  return document.getElementById(id);
}

// Listens on `root`, so that it also hears from elements that are made later.
export function on(root, type, selector, listener) {
  root.addEventListener(type, event => {
    const element = event.target.closest?.(selector);
    if (element) {
      listener(element, event);
    }
  });
}

export function ticked(group) {
  return [...group.querySelectorAll("input:checked")].map(box => box.value);
}

// Makes an element hold this HTML. What is already there stays, and so keeps its focus, its
// caret and its scrolling. A field for which `keepsValue` is true keeps what is typed in it.
export function update(element, html, keepsValue = () => false) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  const focusedId = document.activeElement.id;
  updateChildren(element, wanted.content, keepsValue);
  if (focusedId && document.activeElement === document.body) {
    byId(focusedId)?.focus({ preventScroll: true });
  }
}

function sortOf(node) {
  return `${node.nodeName} ${node.id ?? ""}`;
}

function updateChildren(parent, wanted, keepsValue) {
  const spare = Map.groupBy(parent.childNodes, sortOf);
  const pairs = [...wanted.childNodes].map(node => [spare.get(sortOf(node))?.shift(), node]);
  [...spare.values()].flat().forEach(node => node.remove());
  let next = parent.firstChild;
  for (const [old, node] of pairs) {
    if (old && old !== next && old.contains(document.activeElement)) {
      next = old; // to move it would take its focus, so the others move around it
    }
    if (old === next) {
      next = next.nextSibling;
    } else {
      parent.insertBefore(old ?? node, next);
    }
    if (old) {
      updateNode(old, node, keepsValue);
    }
  }
}

function updateNode(old, wanted, keepsValue) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = wanted.nodeValue;
    return;
  }
  const isField = old.matches("input:not([type=file]), textarea, select");
  const source = isField && keepsValue(old) ? old : wanted;
  const { value, checked } = source;
  const isPickersOwn = name => old.role === "combobox" && /^aria-(expanded|active)/.test(name);
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const text = wanted.getAttribute(name);
    if (text === old.getAttribute(name) || isPickersOwn(name)) {
      continue;
    } else if (text === null) {
      old.removeAttribute(name);
    } else {
      old.setAttribute(name, text);
    }
  }
  if (!old.matches("textarea")) {
    updateChildren(old, wanted, keepsValue);
  }
  if (isField && old.value !== value) {
    old.value = value;
  }
  if (isField && old.checked !== checked) {
    old.checked = checked;
  }
}
