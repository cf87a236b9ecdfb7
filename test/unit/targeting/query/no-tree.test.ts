import { expect, test } from "vitest";
import { World } from "../../../memory/world.js";

const gtk = "/usr/lib/libgtk-3.so.0";

test.for<[string, string[], RegExp]>([
  ["foot", [], /^This terminal has no tree/],
  ["TUI.tile", [], /^This terminal has no tree/],
  ["kitty", [gtk, "/usr/lib/libdecor/plugins-1/libdecor-gtk.so"], /^This terminal has no tree/],
  ["org.kde.konsole", ["/usr/lib/libQt6Widgets.so.6"], /QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1\.$/],
  ["signal", [gtk, "/opt/Signal/resources.pak"], /--force-renderer-accessibility\.$/],
  ["org.gnome.Nautilus", ["/usr/lib/libgtk-4.so.1"], /GTK_A11Y\.$/],
  ["jedit", [gtk, "/usr/lib/jvm/lib/libawt_xawt.so"], /accessibility bridge.*JAVA_TOOL_OPTIONS/],
  ["mpv", [], /^No way is known/],
])("%s without a tree gets its own advice", async ([app, files, advice]) => {
  const world = new World();
  world.maps.set(world.open(app).pid!, files.join("\n"));
  const { kind, fix } = await world.call("find", { target: "button" }).catch((error) => error);
  expect([kind, fix]).toEqual(["accessibility_not_enabled", expect.stringMatching(advice)]);
  expect(fix).not.toMatch(/Chromium|Firefox/);
});

test("an app that is on the bus is not told to turn accessibility on", async () => {
  const world = new World();
  const { pid } = world.start("notes");
  world.maps.set(world.open("notes", { pid }).pid!, gtk);
  await expect(world.call("find", { target: "button" })).rejects.toMatchObject({
    fix: expect.stringContaining("has accessibility on"),
  });
});
