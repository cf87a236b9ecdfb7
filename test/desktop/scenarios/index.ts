import { actions } from "./actions.js";
import { agents } from "./agents.js";
import { borrowedFrom } from "./borrowed.js";
import { changes } from "./changes.js";
import { clicks } from "./clicks.js";
import { covers } from "./covers.js";
import { cursor } from "./cursor.js";
import { elements } from "./elements/index.js";
import { events } from "./events.js";
import { input } from "./input/index.js";
import { isolate } from "./isolate.js";
import { pages } from "./pages.js";
import { placement } from "./placement.js";
import { plans } from "./plans.js";
import { popups } from "./popups.js";
import { refusals } from "./refusals.js";
import { spaces } from "./spaces.js";
import { verify } from "./verify.js";
import { windows } from "./windows.js";

const rows = [
  ...placement,
  ...clicks,
  ...refusals,
  ...actions,
  ...popups,
  ...covers,
  ...isolate,
  ...pages,
  ...windows,
  ...spaces,
  ...input,
  ...elements,
  ...agents,
  ...plans,
  ...events,
  ...changes,
  ...verify,
  ...cursor,
];

export const scenarios = [...rows, ...borrowedFrom(rows)];
