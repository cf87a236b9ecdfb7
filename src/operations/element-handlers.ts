import type { ElementResults } from "../contract/element-results.js";
import type { Handlers } from "./context.js";
import { extract } from "./observe/extract.js";
import { find } from "./observe/find.js";
import { read } from "./observe/read.js";
import { shell } from "./observe/shell.js";
import { snapshot } from "./observe/snapshot.js";
import { wait } from "./observe/wait.js";
import { act } from "./verbs/act.js";
import { close } from "./windows/close.js";
import { open } from "./windows/open.js";
import { workspace } from "./windows/workspace.js";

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
