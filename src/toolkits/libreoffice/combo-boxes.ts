import { publicRole } from "../../accessibility/roles.js";
import { filterAsync } from "../../base/async.js";
import { limits } from "../../contract/limits.js";
import type { Element, Toolkit } from "../../targeting/tree/element.js";
import { gtk3 } from "../gtk3/index.js";

const isComboBox = async (element: Element | null): Promise<boolean> =>
  element !== null && publicRole(await element.node.role()) === "combobox";

/** LibreOffice builds a combo box from a box, a field, and a button that has the box's role and the only name. */
export const comboBoxes = {
  role: async (element) =>
    (await isComboBox(element)) && (await isComboBox(element.parent)) ? "button" : gtk3.role(element),

  async ownName(element) {
    const own = await element.node.name();
    if (own || (await element.role()) !== "combobox") return own;
    const [button] = await filterAsync(await element.children(), isComboBox);
    const [label] = (await button?.node.labels()) ?? [];
    return (await button?.node.name()) || (await label?.name()) || "";
  },

  async chosenOption(comboBox) {
    const [field] = await filterAsync(
      await comboBox.children(),
      async (part) => (await part.role()) === "textbox" && !(await part.node.isHidden()),
    );
    return field ? field.node.text(limits.textBytes + 1) : gtk3.chosenOption(comboBox);
  },
} satisfies Partial<Toolkit>;
