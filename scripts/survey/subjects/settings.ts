/** What keeps apps from greeting a new user, and what they are given to open. Paths count from the home folder. */

import { mozillaPreferences, quietFirefox, quietOffice } from "../../../src/toolkits/first-run.js";

export type Files = Record<string, string>;

export const chromiumFlags = `
  --force-renderer-accessibility --no-first-run --no-default-browser-check --disable-search-engine-choice-screen
  --disable-gpu --disable-background-networking --disable-component-update --disable-sync --disable-breakpad
  --disable-field-trial-config --password-store=basic --no-sandbox --test-type --ozone-platform-hint=auto`;

const firefoxPreferences = mozillaPreferences({
  ...quietFirefox,
  "browser.newtabpage.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "security.sandbox.warn_unprivileged_namespaces": false,
});

export const office: Files = { [`.config/${quietOffice.path}`]: quietOffice.text };
export const firefox: Files = { "profile/user.js": firefoxPreferences };

export const thunderbird: Files = {
  "profile/user.js": mozillaPreferences({
    "datareporting.policy.dataSubmissionEnabled": false,
    "mail.account.account1.identities": "id1",
    "mail.account.account1.server": "server1",
    "mail.accounthub.enabled": false,
    "mail.accountmanager.accounts": "account1",
    "mail.accountmanager.defaultaccount": "account1",
    "mail.accountmanager.localfoldersserver": "server1",
    "mail.identity.id1.useremail": "ada@example.invalid",
    "mail.identity.id1.valid": true,
    "mail.inappnotifications.enabled": false,
    "mail.provider.suppress_dialog_on_startup": true,
    "mail.rights.version": 1,
    "mail.server.server1.hostname": "Local Folders",
    "mail.server.server1.name": "Local Folders",
    "mail.server.server1.type": "none",
    "mail.server.server1.userName": "nobody",
    "mail.shell.checkDefaultClient": false,
    "mail.spotlight.firstRunDone": true,
    "mailnews.start_page.enabled": false,
    "security.sandbox.warn_unprivileged_namespaces": false,
  }),
};

export const gimp: Files = {
  ".config/GIMP/3.0/gimprc": '(config-version "3.0.99")\n(show-welcome-dialog no)\n(check-updates no)\n',
};

export const inkscape: Files = {
  ".config/inkscape/preferences.xml":
    '<inkscape version="1"><group id="options"><group id="boot" enabled="0" mode="0"/></group></inkscape>',
  "drawing.svg":
    '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"><circle cx="200" cy="150" r="80" fill="teal"/></svg>',
};

export const jedit: Files = {
  ".jedit/properties": "firstTime=false\ntip.show=false\n",
  ".accessibility.properties": "assistive_technologies=org.GNOME.Accessibility.AtkWrapper\n",
};

const folder = ["Letters/one.txt", "Plans/two.txt", "apples.txt", "pears.txt", "plums.txt"];

/** Every app finds these. */
export const documents: Files = {
  ...Object.fromEntries(folder.map((path) => [`Orchard/${path}`, `${path}\n`])),
  "notes.txt": "Apples\nPears\nPlums\n",
  "plain.html": "<!doctype html><title>Plain page</title><p>Nothing to click.",
  // It has no table of offsets, which readers rebuild.
  "paper.pdf": `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R 4 0 R] /Count 2>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 400 300]>> endobj
4 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 400 300]>> endobj
trailer <</Root 1 0 R /Size 5>>
%%EOF
`,
};

/** Without a theme Dolphin draws no icons, and takes no click where they would be. */
export const kdeIcons: Files = { ".config/kdeglobals": "[Icons]\nTheme=breeze\n" };
