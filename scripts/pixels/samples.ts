import type { Lab, Monitor } from "../lab/index.js";
import { Random } from "../survey/random.js";

/** The cutter and the engine's settings were chosen on `tuning`. The published figures are of `held-out`. */
export type SampleSet = "tuning" | "held-out";

export const monitorAt = (scale: number): Monitor => ({ width: 1600 * scale, height: 1000 * scale, scale });

/** Commands whose output is the same on each run: listings, prose, code, settings and help. */
const commands: Record<SampleSet, string[]> = {
  tuning: [
    "ls -l /usr/share/xml /etc/X11",
    "sed -n 10,30p /usr/share/common-licenses/GPL-3",
    "grep -A18 '^def makedirs' /usr/lib/python3*/os.py",
    "dpkg-query -W | sed -n 100,110p",
    "grep --help",
  ],
  "held-out": [
    "ls -l /etc/security /usr/share/dbus-1",
    "sed -n 70,90p /usr/share/common-licenses/Apache-2.0",
    "grep -A18 '^def copyfileobj' /usr/lib/python3*/shutil.py",
    "grep -v '^#' /etc/services | sed -n 20,32p",
    "tar --help | sed -n 20,40p",
  ],
};

/** Each cut to twelve lines that do not wrap. */
export function commandsOf(set: SampleSet): string[] {
  return commands[set].map((command) => `${command} | grep . | head -12 | expand | cut -c1-100`);
}

export const accented: Record<SampleSet, string[]> = {
  tuning: ["Die Datei wurde für Jürgen geöffnet und später gelöscht.", "Le fichier a été créé à côté de la fenêtre."],
  "held-out": [
    "Möchten Sie die Änderungen übernehmen? Größe und Qualität prüfen.",
    "Êtes-vous sûr de vouloir arrêter ? Les données déjà reçues sont gardées.",
  ],
};

export interface TerminalLook {
  readonly name: string;
  readonly scale: number;
  readonly options: string[];
}

const light = ["-o", "colors.background=fdf6e3", "-o", "colors.foreground=384850"];
export const terminalLooks: TerminalLook[] = [
  { name: "dark, 8 pt (foot's default), scale 1", scale: 1, options: [] },
  { name: "light, 11 pt, scale 1", scale: 1, options: [...light, "-f", "monospace:size=11"] },
  { name: "dark, 9 pt, scale 1.25", scale: 1.25, options: ["-f", "monospace:size=9"] },
  { name: "light, 8 pt, scale 1.5", scale: 1.5, options: light },
];

/** The output of a script that has to succeed. */
export async function outputOf(lab: Lab, script: string): Promise<string> {
  const { stdout, stderr, exitCode } = await lab.run("sh", ["-c", script]);
  if (exitCode !== 0) throw new Error(stderr);
  return stdout;
}

/** Many differ from another by a letter, a digit or a word. */
const labels: Record<SampleSet, string> = {
  tuning: `Save|Save as…|Save all|Don't save|Open|Open recent|Close|Close tab|Cancel|OK|Yes|No|Apply|Reset|Undo|Redo|Cut|Copy|
    Paste|Delete|Delete all|Select all|Find|Find next|Replace|Print|Export|Import|Share|Send|Reply|Reply all|Forward|Back|
    Next|Finish|Skip|Retry|Help|About|Sign in|Sign up|Sign out|Log in|Add to cart|Buy now|Checkout|Continue|Submit|Edit|
    Exit|View|Zoom in|Zoom out|Page 1|Page 2|Page 7|Page 10|Item 3|Item 8|Play|Pause|Stop|Mute|Unmute|Lock|Unlock|Install|
    Uninstall|Update|Upload|Download|Settings|Profile|Filter|Sort|More|Less|Show more|Learn more|Accept all|Reject all|
    I agree|Go|New|New folder|Rename|Move to…|Refresh|Search|Clear|Done|Start|Restart|Löschen|Öffnen|Préférences|SUBSCRIBE|
    Pay $25.00|Wi-Fi`,
  "held-out": `Archive|Archive all|Unarchive|Approve|Decline|Merge|Merge now|Rebase|Commit|Comment|Compare|Publish|Unpublish|
    Preview|Review|Follow|Unfollow|Block|Unblock|Invite|Join|Join call|Leave|Leave call|Call|Chat|Pin|Unpin|Star|Tag|Flag|
    Snooze|Dismiss|Got it|Not now|Try again|Book now|Book later|Check in|Check out|Track order|Place order|Add card|Add user|
    Remove user|Ban|Run|Run tests|Debug|Deploy|Roll back|Build|Rebuild|Connect|Disconnect|Pair|Scan|Sync|Backup|Restore|
    Enable|Disable|Allow|Deny|Allow once|Verify|Resend code|Step 4|Step 6|Step 9|Step 11|Room 101|Room 107|Level 5|Crop|Trim|
    Rotate left|Rotate right|Flip|Fill|Bold|Italic|Today|Week|Month|Year|Up|Down|On|Off|Top|GET STARTED|Export as PDF|
    Donate $10|Get 20% off|E-mail us|Zurück|Schließen|Réessayer|Añadir`,
};

const fonts = ["sans-serif", "Nimbus Sans", "serif", "Quicksand", "monospace"];
const styles = [
  "",
  "background:#0d6efd;color:#fff;border:0;border-radius:6px;padding:6px 12px",
  "background:#dc3545;color:#fff;border:0;border-radius:16px;padding:6px 14px;font-weight:bold",
  "background:none;color:#3d8bfd;border:1px solid;border-radius:4px;padding:5px 10px",
  "background:linear-gradient(#fafafa,#d8d8d8);color:#222;border:1px solid #999;border-radius:3px;padding:4px 10px",
  "background:#343a40;color:#dee2e6;border:0;padding:6px 12px",
  "background:none;color:inherit;border:0;padding:6px 10px",
];

export const buttonLooks = [
  { name: "light, scale 1", scale: 1, dark: false },
  { name: "dark, scale 1.25", scale: 1.25, dark: true },
];

export function labelsOf(set: SampleSet): string[] {
  return labels[set].split("|").map((label) => label.trim());
}

/** Markup for a witness, whose buttons log their labels. Each has a font, a size and a style drawn by chance. */
export function buttonsPage(names: readonly string[], dark: boolean): string {
  const random = new Random(`${names[0]} ${dark}`);
  const buttons = names.map((name) => {
    const style = `font:${random.int(12, 17)}px ${random.pick(fonts)};${random.pick(styles)}`;
    return `<button data-witness="${name}" style="${style}">${name}</button>`;
  });
  const colours = dark ? "color-scheme:dark;background:#1e1e2e;color:#cdd6f4" : "background:#fff;color:#212529";
  const layout = "display:flex;flex-wrap:wrap;align-items:center;gap:14px 8px;padding:20px";
  return `<div style="${colours};${layout}">${buttons.join("")}</div>`;
}
