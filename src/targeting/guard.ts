import { TruepointError } from "../contract/errors.js";
import type { Guard } from "../contract/guard.js";
import type { Scene, Surface } from "../desktops/desktop.js";

/** App ids, window classes and layer names of polkit's agents, keyrings, pinentry and askpass programs. */
const passwordPrompt =
  /polkit|policykit|gcr-prompter|systemprompter|pinentry|askpass|kwalletd|ksecretd|password.prompt/i;

/** A name stands for a whole app id or for its last parts, so `calculator` is `org.gnome.Calculator`. */
function isNamed(app: string, name: string): boolean {
  return `.${app}`.toLowerCase().endsWith(`.${name.toLowerCase()}`);
}

/** Why a connection may not touch an app, or null if it may. `app` is null for the desktop behind all windows. */
export function objection(guard: Guard, app: string | null): TruepointError | null {
  const refuse = (message: string, fix: string): TruepointError =>
    new TruepointError("permission_denied", message, { fix });
  if (app !== null && !guard.allowPasswordPrompts && passwordPrompt.test(app)) {
    return refuse(`${JSON.stringify(app)} is a password prompt.`, "Ask the person to answer it themselves.");
  }
  // Denying is the looser match, so that a slip in a name errs on the safe side. The bare desktop knows only `nautilus`
  // of `org.gnome.Nautilus`.
  const denied = guard.denyApps?.some(
    (name) => app !== null && (app.toLowerCase().includes(name.toLowerCase()) || isNamed(name, app)),
  );
  const allowed = !guard.allowApps || guard.allowApps.some((name) => app !== null && isNamed(app, name));
  if (allowed && !denied) return null;
  return refuse(
    `${app === null ? "The desktop itself" : `The app ${JSON.stringify(app)}`} is off limits to this connection.`,
    guard.allowApps
      ? `Work in the apps that are allowed (${guard.allowApps.join(", ")}), or ask the person.`
      : "Work in another app, or ask the person.",
  );
}

export function requirePermitted(guard: Guard, surface: Pick<Surface, "app"> | null): void {
  const refusal = objection(guard, surface?.app ?? null);
  if (refusal) throw refusal;
}

/** A password prompt that is not a window takes the keyboard, and often every click, wherever an act is aimed. */
export function requireNoPrompt(guard: Guard, { grab, surfaces }: Scene): void {
  const panels = surfaces.flatMap(({ kind, visible, app }) => (kind === "panel" && visible ? app : []));
  const prompt = [grab ?? "", ...panels].find((name) => passwordPrompt.test(name));
  if (prompt !== undefined && !guard.allowPasswordPrompts) requirePermitted(guard, { app: prompt });
}
