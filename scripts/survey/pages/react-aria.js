import { createElement } from "react";
import * as Aria from "react-aria-components";
import { createRoot } from "react-dom/client";
import { log, main } from "./page.js";
import "./react-aria.css";

const h = (name, props, ...children) => createElement(Aria[name] ?? name, props, ...children);
const told = (name) => (value) => log(name, value instanceof Set ? [...value] : value);
const items = (kind, ...names) => names.map((name) => h(kind, { id: name }, name));
const button = (name, more) => h("Button", { onPress: () => log("press", name), ...more }, name);
const toggle = (kind, name) => h(kind, { onChange: told(name) }, name);
const menu = (...children) => h("Popover", null, h("Menu", { onAction: told("menu") }, ...children));
const dialog = (name, ...children) => h("Dialog", { "aria-label": name }, ...children);
const options = (...names) => h("Popover", null, h("ListBox", null, ...items("ListBoxItem", ...names)));

const share = h("SubmenuTrigger", null, ...items("MenuItem", "Share"), menu(...items("MenuItem", "Letter", "Message")));
const answers = ["Accept", "Decline"].map((name) => button(name, { slot: "close" }));
const confirm = dialog("Confirm order", toggle("Checkbox", "Remember"), ...answers);

const first = [
  h("MenuTrigger", null, button("Actions"), menu(...items("MenuItem", "Rename", "Duplicate"), share)),
  h("DialogTrigger", null, button("Open dialog"), h("Modal", { isDismissable: true }, confirm)),
  h("DialogTrigger", null, button("Filters"), h("Popover", null, dialog("Options", toggle("Switch", "Ripe")))),
  button("Archive"),
  button("Publish", { isDisabled: true }),
  toggle("ToggleButton", "Pinned"),
  toggle("Checkbox", "Insured"),
  toggle("Switch", "Express"),
  h(
    "RadioGroup",
    { "aria-label": "Size", onChange: told("size") },
    ...["Small", "Large"].map((value) => h("Radio", { value }, value)),
  ),
];
const second = [
  h(
    "Tabs",
    { onSelectionChange: told("tab") },
    h("TabList", { "aria-label": "Order" }, ...items("Tab", "Summary", "Details")),
    h("TabPanel", { id: "Summary" }, h("Link", { onPress: () => log("terms") }, "Delivery terms")),
    h("TabPanel", { id: "Details" }, button("Refresh")),
  ),
  h("Disclosure", null, button("Shipping", { slot: "trigger" }), h("DisclosurePanel", null, button("Track parcel"))),
  h(
    "Select",
    { "aria-label": "Speed", onChange: told("speed") },
    h("Button", null, h("SelectValue")),
    options("Slow", "Steady", "Quick"),
  ),
  h("ComboBox", { "aria-label": "Town" }, h("Input"), h("Button", null, "▾"), options("Bergen", "Porto", "Turin")),
];
const third = [
  h(
    "ListBox",
    { "aria-label": "Fruit", selectionMode: "multiple", onSelectionChange: told("fruit") },
    ...items("ListBoxItem", "Apples", "Pears", "Plums"),
  ),
  h(
    "NumberField",
    { "aria-label": "Count", defaultValue: 3, onChange: told("count") },
    h("Group", null, h("Button", { slot: "decrement" }, "−"), h("Input"), h("Button", { slot: "increment" }, "+")),
  ),
];

createRoot(main).render([first, second, third].map((children, key) => h("section", { key }, ...children)));
