// The settings that keep an app with a new profile from greeting its user.

export function mozillaPreferences(values: object): string {
  return Object.entries(values)
    .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`)
    .join("");
}

export const quietFirefox = {
  "app.normandy.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "toolkit.telemetry.reportingpolicy.firstRun": false,
};

export const quietChromium = ["--no-first-run", "--no-default-browser-check", "--disable-search-engine-choice-screen"];

const officeSetting = (path: string, name: string, value: string): string =>
  `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`;

/** Its path counts from the config folder. */
export const quietOffice = {
  path: "libreoffice/4/user/registrymodifications.xcu",
  text: `<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
${officeSetting("Office.Common/Misc", "ShowTipOfTheDay", "false")}
${officeSetting("Office.Common/Misc", "FirstRun", "false")}
${officeSetting("Office.Impress/Misc/NewDoc", "AutoPilot", "false")}
${officeSetting("Setup/Product", "ooSetupLastVersion", "99.9")}
</oor:items>`,
};
