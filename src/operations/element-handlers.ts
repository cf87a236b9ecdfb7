import type { ElementResults } from "../contract/element-results.js";
import { act } from "./act.js";
import { close, open } from "./apps.js";
import type { Handlers } from "./context.js";
import { extract, find, read } from "./find.js";
import { shell } from "./observe.js";
import { snapshot } from "./snapshot.js";
import { wait } from "./wait.js";
import { workspace } from "./window-verbs.js";

export const elementHandlers: Handlers<keyof ElementResults> = {
  shell,
  snapshot,
  find,
  read,
  extract,
  wait,
  act,
  open,
  close,
  workspace,
};
