import { chromiumFlag, toolkitVariables } from "./variables.js";

/** Measured on Debian's OpenJDK 21. Naming the bridge without its jar ends the app with an AWTError. */
const javaOptions =
  "-Xbootclasspath/a:/usr/share/java/java-atk-wrapper.jar -Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper";

/** By a file that the process has mapped. The first that fits counts, since browsers, Java and Qt may load GTK too. */
const remedies: readonly [RegExp, string | null][] = [
  [/\/resources\.pak$/m, `with ${chromiumFlag}`],
  [/\/libxul\.so/, `with ${toolkitVariables.firefox}=1`],
  [/\/libatk-wrapper\.so/, null],
  [
    /\/libawt_(xawt|wlawt)\.so/,
    `with Java's accessibility bridge: install java-atk-wrapper (libatk-wrapper-java-jni on Debian), and set JAVA_TOOL_OPTIONS="${javaOptions}" for this app alone`,
  ],
  // Debian's Qt 5.15 may start its bridge before it has the bus's address, unless the X11 root window names that.
  [
    /\/libQt5(Widgets|Quick)\.so/,
    `again with ${toolkitVariables.qt}=1, perhaps twice: Qt 5 can miss the accessibility bus as it starts`,
  ],
  [/\/libQt\d(Widgets|Quick)\.so/, `with ${toolkitVariables.qt}=1`],
  // It loads GTK only to draw a title bar for an app that has no toolkit.
  [/\/libdecor-gtk\.so/, null],
  [/\/libgtk-[34]\.so/, "without NO_AT_BRIDGE and GTK_A11Y"],
];

/** How to start an app so that it has a tree, as in "start it ...". `maps` is its /proc/PID/maps. Null if no way is known. */
export function remedyFor(maps: string): string | null {
  return remedies.find(([file]) => file.test(maps))?.[1] ?? null;
}
