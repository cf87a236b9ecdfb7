/**
 * The variables that turn a toolkit's accessibility tree on when they are 1. None of them starts a screen reader. The
 * snippets in hyprland/ set the same.
 */
export const toolkitVariables = {
  qt: "QT_LINUX_ACCESSIBILITY_ALWAYS_ON",
  firefox: "GNOME_ACCESSIBILITY",
  chromium: "ACCESSIBILITY_ENABLED",
} as const;

/** Chromium needs this besides its variable. */
export const chromiumFlag = "--force-renderer-accessibility";

export const accessibilityOn = Object.fromEntries(Object.values(toolkitVariables).map((name) => [name, "1"]));
