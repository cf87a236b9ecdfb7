/* global document, location */
import { closeAround, element, flip, log, menu, openDialog, opener, placeAt, popup } from "./popups.js";

/** Steps that need their element to be in the document. */
export const afterLayout = [];

const stretching = ["column", "row", "grid", "scroll", "tabs", "expander", "menubar", "html"];
const px = (length) => (length === undefined ? "" : `${length}px`);

function styled(node, style) {
  Object.assign(node.style, style);
  return node;
}

function paint(node, { colour }) {
  if (colour) styled(node, { background: colour }).classList.add("flat");
  return node;
}

function box({ children, padding = 0, border = 0, spacing = 0, group }, style) {
  return styled(element("div", group ? { role: "group" } : {}, ...children.map(build)), {
    padding: [padding].flat().map(px).join(" "),
    border: `${border}px solid #808080`,
    gap: px(spacing),
    ...style,
  });
}

function labelled({ id, label, checked = false, disabled = false }, properties) {
  const onchange = ({ target }) => log("change", id, { value: target.checked });
  const input = element("input", { checked, disabled, onchange, ...properties });
  return styled(element("label", { className: "centred" }, input, label), { justifyContent: "start" });
}

function stateButton({ id, label, checked = false }, attribute, properties) {
  const onclick = ({ currentTarget }) => flip(currentTarget, attribute, id);
  return element("button", { [attribute]: checked, onclick, ...properties }, label);
}

function field(tag, { id, label }, properties, read = String) {
  const oninput = ({ target }) => log("change", id, { value: read(target.value) });
  return element(tag, { "aria-label": label, oninput, ...properties });
}

function tabs({ id, pages }) {
  const panels = pages.map(({ label, child }) =>
    element("div", { role: "tabpanel", "aria-label": label }, build(child)),
  );
  const select = (chosen) =>
    buttons.forEach((button, index) => {
      button.setAttribute("aria-selected", index === chosen);
      panels[index].hidden = index !== chosen;
    });
  const buttons = pages.map((page, index) => {
    const onclick = () => {
      if (panels[index].hidden) log("change", id, { value: page.id });
      select(index);
    };
    return element("button", { role: "tab", onclick }, page.label);
  });
  select(0);
  return element("div", {}, element("div", { role: "tablist" }, ...buttons), ...panels);
}

function canvas({ id, label, width = 200, height = 120, contextMenu }) {
  const node = element("canvas", { role: "img", "aria-label": label, width, height });
  node.onmousedown = (event) => {
    const held = { shift: event.shiftKey, ctrl: event.ctrlKey, alt: event.altKey, super: event.metaKey };
    const modifiers = Object.keys(held).filter((name) => held[name]);
    log("press", id, { x: event.offsetX, y: event.offsetY, button: event.button + 1, count: event.detail, modifiers });
  };
  node.oncontextmenu = (event) => event.preventDefault();
  if (!contextMenu) return node;
  const target = menu(id, contextMenu);
  // Opened on the press, the popover would be dismissed by the release.
  node.onauxclick = ({ button, clientX, clientY }) => {
    if (button !== 2) return;
    node.after(target);
    placeAt(target, clientX, clientY);
    target.showPopover();
  };
  return node;
}

function list({ label, rows }) {
  const options = rows.map((row) => {
    const onclick = ({ currentTarget }) => {
      for (const option of options) option.setAttribute("aria-selected", option === currentTarget);
      log("activate", row.id);
    };
    return paint(element("div", { role: "option", "aria-selected": false, onclick }, row.label), row);
  });
  return element("div", { role: "listbox", "aria-label": label, tabIndex: 0 }, ...options);
}

function iframe({ child, border = 0, crossOrigin }) {
  const host = crossOrigin ? `localhost:${location.port}` : location.host;
  const frame = element("iframe", { src: `http://${host}/#${encodeURIComponent(JSON.stringify(child))}` });
  afterLayout.push(() => new Promise((resolve) => (frame.onload = resolve)));
  return styled(frame, { border: `${border}px solid #808080` });
}

function html(spec) {
  const node = element("div", {}, document.createRange().createContextualFragment(spec.html));
  for (const each of node.querySelectorAll("[data-witness]")) {
    each.addEventListener("click", () => log("click", each.dataset.witness));
  }
  return node;
}

const builders = {
  column: (spec) => box(spec, { display: "flex", flexDirection: "column" }),
  row: (spec) => box(spec, { display: "flex" }),
  grid: (spec) =>
    box(spec, { display: "grid", gridTemplateColumns: `repeat(${spec.columns}, max-content)`, alignContent: "start" }),
  scroll({ child, offset = 0 }) {
    const node = styled(element("div", {}, build(child)), { overflowY: "auto", minWidth: "200px" });
    afterLayout.push(() => {
      node.scrollTop = offset;
      if (node.scrollHeight > 0) return;
      // A frame in another process may not have been laid out yet.
      const laidOut = new globalThis.ResizeObserver(() => {
        node.scrollTop = offset;
        if (node.scrollHeight > 0) laidOut.disconnect();
      });
      laidOut.observe(node);
    });
    return node;
  },
  overlay({ children: [under, over], x = 0, y = 0 }) {
    const cover = styled(build(over), { position: "absolute", left: px(x), top: px(y) });
    return styled(element("div", {}, build(under), cover), { position: "relative", display: "flex" });
  },
  expander({ id, label, child, expanded = false }) {
    // The `toggle` event comes later, and could fall behind a sync.
    const summary = element("summary", { onclick: () => log("change", id, { value: !details.open }) }, label);
    const details = element("details", { open: expanded }, summary, build(child));
    return details;
  },
  button({ id, label, opens, closes }) {
    const onclick = ({ currentTarget }) => {
      log("click", id);
      if (closes) closeAround(currentTarget);
      if (opens) openDialog({ id, title: label, ...opens }, build(opens.root));
    };
    return element("button", { onclick }, label);
  },
  toggle: (spec) => stateButton(spec, "aria-pressed"),
  switch: (spec) => stateButton(spec, "aria-checked", { role: "switch" }),
  checkbox: (spec) => labelled(spec, { type: "checkbox" }),
  radio: (spec) => labelled(spec, { type: "radio", name: spec.group }),
  link({ id, label, disabled }) {
    const onclick = (event) => {
      event.preventDefault();
      log("click", id);
    };
    const state = disabled ? { role: "link", "aria-disabled": true } : { href: "#", onclick };
    return element("a", { className: "centred", ...state }, label);
  },
  label: ({ label }) => element("span", { className: "centred" }, label),
  captioned: ({ caption, child }) => element("label", { className: "centred" }, caption, build(child)),
  entry: (spec) =>
    field("input", spec, {
      type: spec.password ? "password" : "text",
      value: spec.text ?? "",
      onkeydown: ({ key }) => void (key === "Enter" && log("activate", spec.id)),
    }),
  textview: (spec) => field("textarea", spec, { value: spec.text ?? "" }),
  slider: (spec) => field("input", spec, { type: "range", value: spec.value ?? 0 }, Number),
  number: (spec) => field("input", spec, { type: "number", step: 0.5, value: spec.value ?? 0 }, Number),
  combo(spec) {
    const options = spec.options.map((value) => element("option", { value }));
    const input = field("input", spec);
    input.setAttribute("list", spec.id);
    return element("div", {}, input, element("datalist", { id: spec.id }, ...options));
  },
  dropdown(spec) {
    const select = field("select", spec);
    select.append(...spec.options.map((option) => element("option", {}, option)));
    return select;
  },
  menubutton: ({ id, label, items }) => opener(label, menu(id, items), { "aria-haspopup": "menu" }),
  popover: ({ id, label, child }) => opener(label, popup(id, {}, build(child))),
  menubar({ label, menus }) {
    const title = (each) =>
      opener(each.label, menu(each.id, each.items), { role: "menuitem", "aria-haspopup": "menu" });
    return element("div", { role: "menubar", "aria-label": label }, ...menus.map(title));
  },
  tabs,
  canvas,
  list,
  iframe,
  html,
};

export function build(spec) {
  if (!(spec.type in builders)) throw new Error(`The web has no "${spec.type}"`);
  const node = paint(builders[spec.type](spec), spec);
  node.classList.add("widget");
  node.classList.toggle("stretches", stretching.includes(spec.type) && spec.width === undefined);
  if (spec.disabled) {
    for (const each of [node, ...node.querySelectorAll("*")]) if ("disabled" in each) each.disabled = true;
  }
  return styled(node, { width: px(spec.width), height: px(spec.height), margin: px(spec.margin ?? 0) });
}
