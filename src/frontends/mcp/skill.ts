import { guide } from "./guide.js";

/** The text of SKILL.md. */
export const skill = `---
name: truepoint
description: See and operate the apps on this Linux desktop with the truepoint command. Use it whenever a task needs a graphical app, such as a browser, a spreadsheet, a file manager or the settings, to read what it shows, click, type, choose from a menu or take a screenshot.
---

${guide}`;
