import type { Toolkit } from "../../targeting/tree/element.js";
import { generic } from "../generic/index.js";

/** GNOME Shell's own panels, menus and dialogs, whose extents are the stage's. Measured on GNOME 48. */
export const clutter: Toolkit = { ...generic, name: "clutter", claimsApp: ({ toolkit }) => toolkit === "clutter" };
