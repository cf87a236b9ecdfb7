// Each export is a profile that the service uses. `generic/unmeasured.ts` is for whatever none of them claims.
export { chromium, chromiumPage } from "./chromium/index.js";
export { clutter } from "./clutter/index.js";
export { firefox, firefoxPage } from "./firefox/index.js";
export { flutter } from "./flutter/index.js";
export { gtk3 } from "./gtk3/index.js";
export { gtk4 } from "./gtk4/index.js";
export { libreOffice } from "./libreoffice/index.js";
export { qt5 } from "./qt5/index.js";
export { qtQuick } from "./qt-quick/index.js";
export { qtWidgets } from "./qt-widgets/index.js";
export { swing } from "./swing/index.js";
export { webKit } from "./webkit/index.js";
