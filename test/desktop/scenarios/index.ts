import { clicks } from "./clicks.js";
import { placement } from "./placement.js";
import { refusals } from "./refusals.js";

export const scenarios = [...placement, ...clicks, ...refusals];
