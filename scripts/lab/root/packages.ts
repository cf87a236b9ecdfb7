export const suites = ["trixie", "sid"] as const;
export type Suite = (typeof suites)[number];

export const packageSets = ["full", "demo", "apps"] as const;
export type PackageSet = (typeof packageSets)[number];

const demo = `
  sway grim dbus at-spi2-core libxkbcommon0 xkb-data libglib2.0-bin dconf-gsettings-backend gsettings-desktop-schemas
  gnome-calculator fonts-dejavu-core adwaita-icon-theme librsvg2-common libstdc++6 libatomic1`;

const machine = `
  linux-image-amd64 initramfs-tools zstd systemd-sysv udev dbus-user-session libpam-systemd login kmod acl sudo git
  qemu-system-x86`;

const hyprland = "hyprland quickshell";

const desktops = `
  libxkbregistry0 gnome-shell gjs xwayland xvfb openbox xfwm4 xfconf libgl1-mesa-dri swaylock i3lock swaybg waybar fuzzel
  weston python3-dbusmock locales swayidle fcitx5 fcitx5-frontend-gtk3 fcitx5-frontend-gtk4 mako-notifier
  libnotify-bin kwin-wayland kwin-common kglobalacceld libkscreen-bin libkf6config-bin libei1 libcap2-bin labwc wlr-randr`;

const tools = `
  x11-utils x11-xserver-utils x11-xkb-utils xdotool wmctrl xclip scrot wl-clipboard procps shellcheck
  xdg-dbus-proxy bubblewrap tesseract-ocr wayvnc`;

const toolkits = `
  python3-gi python3-gi-cairo gir1.2-gtk-3.0 gir1.2-gtk-4.0 gir1.2-adw-1 gir1.2-atspi-2.0
  python3-pyqt6 qt6-wayland qt6-qpa-plugins libxcb-cursor0 libxkbcommon-x11-0 chromium firefox-esr
  python3-pyqt6.qtqml qml6-module-qtquick qml6-module-qtquick-controls qml6-module-qtquick-templates
  qml6-module-qtquick-window qml6-module-qtqml-workerscript libjs-jquery libjs-jquery-ui
  gir1.2-webkit2-4.1 gir1.2-webkit-6.0 python3-pyqt5 qtwayland5 default-jre default-jdk-headless libatk-wrapper-java-jni`;

const apps = `
  gtk-3-examples gtk-4-examples nautilus libreoffice-calc libreoffice-writer libreoffice-gtk3
  featherpad qalculate-qt gnome-text-editor foot xterm`;

/** What the long survey and the jobs open, beside `apps`. */
const moreApps = `
  gimp inkscape libreoffice-impress thunderbird vlc dolphin kate kalk okular gwenview qbittorrent breeze-icon-theme
  qt6-svg-plugins gnome-control-center epiphany-browser gnome-clocks gnome-calendar evince jedit mousepad thunar geany
  gnumeric xournalpp meld filezilla xdg-utils`;

const groupsOf: Record<PackageSet, string[]> = {
  demo: [demo],
  full: [demo, machine, hyprland, desktops, tools, toolkits, apps],
  apps: [demo, desktops, tools, toolkits, apps, moreApps],
};

/** apt does not take Hyprland's newer libraries from backports by itself. */
const backported = ["hyprland", "quickshell", "libxkbcommon0", "libxkbcommon-x11-0", "libxkbregistry0"];

export function packagesOf(set: PackageSet, suite: Suite): string[] {
  const names = groupsOf[set].join(" ").trim().split(/\s+/);
  // Every trixie system has these.
  if (suite === "sid") return [...names, ...(set === "demo" ? ["passwd"] : ["bsdutils", "mount"])];
  if (set === "demo") return names;
  return names.map((name) => (backported.includes(name) ? `${name}/${suite}-backports` : name));
}
