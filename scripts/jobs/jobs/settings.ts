import { atHome, entry, type Job, outputOf } from "../job.js";

export const settings: Job[] = [
  {
    name: "large-text",
    app: "Settings",
    task: "In Settings, turn on Large Text, under Accessibility.",
    // It refuses to start on another desktop, or without a system bus.
    files: {
      "settings.sh":
        "XDG_CURRENT_DESKTOP=GNOME DBUS_SYSTEM_BUS_ADDRESS=$DBUS_SESSION_BUS_ADDRESS exec gnome-control-center universal-access",
      ...entry("org.gnome.Settings", "Settings", `sh ${atHome("settings.sh")}`),
    },
    async work(agent) {
      await agent.call("open", { app: "org.gnome.Settings", then: "snapshot" }, /Seeing/);
      await agent.call("click", { target: agent.ref(/"Seeing"/) }, /Large Text/);
      await agent.call("act", { verb: "check", target: agent.ref(/"Large Text"/) }, /[[ ]checked/);
    },
    isDone: async (lab) =>
      (await outputOf(lab, "gsettings get org.gnome.desktop.interface text-scaling-factor")) === "1.25\n",
  },
  {
    name: "editor",
    app: "Text Editor",
    task: "In Text Editor, turn on Line Numbers.",
    async work(agent) {
      await agent.run(
        ["open", { app: "org.gnome.TextEditor" }, /Text Editor/],
        ["key", { chord: "ctrl+comma" }, /dialog "Preferences"/],
      );
      await agent.call("act", { verb: "check", target: 'checkbox "Line Numbers"' }, /[[ ]checked/);
    },
    isDone: async (lab) => (await outputOf(lab, "gsettings get org.gnome.TextEditor show-line-numbers")) === "true\n",
  },
  {
    name: "margin",
    app: "FeatherPad",
    task: "In FeatherPad's preferences for text, show a vertical line at position 100.",
    async work(agent) {
      await agent.run(["open", { app: "featherpad" }, /featherpad/], ["key", { chord: "ctrl+shift+p" }, /tab "Text"/]);
      await agent.call("click", { target: 'tab "Text"' }, /vertical lines/);
      await agent.run(
        ["act", { verb: "check", target: agent.ref(/vertical lines/) }, /[[ ]checked/],
        ["act", { verb: "set-value", target: agent.ref(/spinbutton.* = 80/), value: "100" }, /= 100/],
        ["click", { target: 'button "Close"' }, { gone: "Preferences" }],
        ["close", { app: "featherpad" }, /confirmed/],
      );
    },
    isDone: async (lab) => /^vLineDistance=100$/m.test(await outputOf(lab, "cat .config/featherpad/fp.conf")),
  },
];
