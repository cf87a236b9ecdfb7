/* global window, document */

export const log = (event, id, fields) => window.witness({ event, id, ...fields });

/** Names with a dash, and `role`, are attributes; the others are properties. */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...children);
  return node;
}

/** Flips a state such as `aria-checked`, and logs its new value. */
export function flip(node, attribute, id) {
  const value = node.getAttribute(attribute) !== "true";
  node.setAttribute(attribute, value);
  log("change", id, { value });
}

export function popup(id, properties, ...children) {
  const onbeforetoggle = ({ newState }) => log(newState === "open" ? "open" : "close", id);
  return element("div", { popover: "auto", onbeforetoggle, ...properties }, ...children);
}

export function menu(id, items) {
  const entry = ({ id, label, checked, disabled = false }) => {
    const kind = checked === undefined ? { role: "menuitem" } : { role: "menuitemcheckbox", "aria-checked": checked };
    const onclick = ({ currentTarget }) => {
      node.hidePopover();
      if (checked === undefined) log("activate", id);
      else flip(currentTarget, "aria-checked", id);
    };
    return element("button", { ...kind, disabled, onclick }, label);
  };
  const node = popup(id, { role: "menu" }, ...items.map(entry));
  return node;
}

export function placeAt(node, x, y) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
}

/** The popup joins the document when first needed, because a button may not contain it. */
export function opener(label, target, properties = {}) {
  const onclick = () => {
    if (!target.isConnected) button.after(target);
    button.popoverTargetElement = target;
    const { left, bottom } = button.getBoundingClientRect();
    placeAt(target, left, bottom);
  };
  const button = element("button", { onclick, ...properties }, label);
  return button;
}

export function openDialog({ id, title, modal }, content) {
  const onclose = () => {
    log("close", id);
    dialog.remove();
  };
  const dialog = element("dialog", { "aria-label": title, onclose }, content);
  document.body.append(dialog);
  if (modal) dialog.showModal();
  else {
    Object.assign(dialog.style, { position: "fixed", inset: 0 });
    dialog.show();
  }
  log("open", id);
}

export function closeAround(node) {
  const around = node.closest("dialog, [popover]");
  if (around?.popover) around.hidePopover();
  else around?.close();
}
