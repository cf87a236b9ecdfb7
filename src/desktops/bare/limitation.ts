export const limitation = {
  message: "There is no backend for this compositor, so controls work by name only.",
  fix: "Points, pictures, raw input and window verbs need Hyprland, GNOME, KDE, sway or X11.",
};
