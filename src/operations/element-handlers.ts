import type { ElementResults } from "../contract/element-results.js";
import type { Handlers } from "./context.js";
import { find } from "./find.js";

export const elementHandlers: Handlers<keyof ElementResults> = { find };
