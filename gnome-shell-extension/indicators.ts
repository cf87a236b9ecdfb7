import Clutter from "gi://Clutter";
import Shell from "gi://Shell";
import St from "gi://St";
import * as Main from "resource:///org/gnome/shell/ui/main.js";
import * as PanelMenu from "resource:///org/gnome/shell/ui/panelMenu.js";

let buttons = 0;

/** What one connection shows the person: the agent cursor, and a button that pauses. */
export class Indicators {
  #ring: St.Widget | null = null;
  #clone: Clutter.Actor | null = null;
  #button: PanelMenu.Button | null = null;

  constructor(private readonly onPress: () => void) {}

  showRing(x: number, y: number, size: number, thickness: number, colour: number): void {
    this.hideRing();
    // A style's pixels are multiplied by this, and an actor's are not.
    const scale = St.ThemeContext.get_for_stage(global.stage).scale_factor;
    const hex = (colour & 0xffffff).toString(16).padStart(6, "0");
    const style = `border: ${thickness / scale}px solid #${hex}; border-radius: ${size / 2 / scale}px;`;
    this.#ring = new St.Widget({ x, y, width: size, height: size, style });
    Shell.util_set_hidden_from_pick(this.#ring, true);
    Main.layoutManager.uiGroup.add_child(this.#ring);
  }

  hideRing(): void {
    this.#ring?.destroy();
    this.#ring = null;
  }

  /** A window that has a clone on the stage counts as seen, as it does in the overview. This one is invisible. */
  wake(source: Clutter.Actor): void {
    this.#clone?.destroy();
    const { x = 0, y = 0 } = Main.layoutManager.monitors[0] ?? {};
    this.#clone = new Clutter.Clone({ source, x, y, width: 1, height: 1, opacity: 0 });
    Main.layoutManager.uiGroup.add_child(this.#clone);
  }

  showButton(): void {
    if (this.#button) return;
    const name = "Pause truepoint";
    const face = new St.Button({
      accessible_name: name,
      can_focus: true,
      child: new St.Icon({ icon_name: "media-playback-pause-symbolic", style_class: "system-status-icon" }),
    });
    face.connect("clicked", this.onPress);
    this.#button = new PanelMenu.Button(0.5, "truepoint", true);
    this.#button.add_child(face);
    Main.panel.addToStatusArea(`truepoint-${++buttons}`, this.#button);
  }

  end(): void {
    this.hideRing();
    this.#clone?.destroy();
    this.#clone = null;
    this.#button?.destroy();
    this.#button = null;
  }
}
