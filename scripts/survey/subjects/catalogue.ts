import { apps } from "./apps.js";
import { generated } from "./generated.js";
import { real } from "./real.js";
import type { Subject } from "./subject.js";

export const subjects: Subject[] = [
  generated("gtk3", 4),
  generated("gtk4", 6),
  generated("qt", 6),
  generated("chromium", 6),
  generated("firefox", 4),
  ...Object.entries(apps).map(([name, app]) => real(name, app)),
];
