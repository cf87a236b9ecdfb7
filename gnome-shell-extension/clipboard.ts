import GLib from "gi://GLib";
import St from "gi://St";

export function clipboardTypes(selection: string): string[] {
  const type = selection === "primary" ? St.ClipboardType.PRIMARY : St.ClipboardType.CLIPBOARD;
  return St.Clipboard.get_default().get_mimetypes(type);
}

/** Mutter sets these in its own process, where /proc does not show them. */
export function xwayland(): { DISPLAY: string; XAUTHORITY: string } | null {
  const [DISPLAY, XAUTHORITY] = [GLib.getenv("DISPLAY"), GLib.getenv("XAUTHORITY")];
  // Without XWayland, they may be left from another desktop.
  return DISPLAY && XAUTHORITY?.includes(".mutter-Xwaylandauth.") ? { DISPLAY, XAUTHORITY } : null;
}
