import { guide } from "./guide.js";

/** The text of SKILL.md. */
export const skill = `---
name: truepoint
description: See and operate the apps on this Linux desktop with the truepoint command. Use it to take a screenshot, or to read, click or type in a graphical app.
---

${guide}`;
