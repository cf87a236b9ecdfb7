import { around } from "./around.js";
import { forms } from "./forms.js";
import { menus } from "./menus.js";
import { reading } from "./reading.js";
import { shell } from "./shell.js";
import { stale } from "./stale.js";
import { verbs } from "./verbs.js";
import { windowVerbs } from "./windows.js";

export const elements = [...reading, ...stale, ...verbs, ...menus, ...forms, ...around, ...windowVerbs, ...shell];
