#!/bin/sh
# Runs as root when the virtual machine boots. It takes away the lab's own access to uinput, and adds a user whose
# home and session are laid out as Omarchy 4's: a Lua config, flags files, hooks, Node from mise, and user units.
sed -i /uinput/d /etc/udev/rules.d/70-lab.rules
udevadm control --reload
modprobe -r uinput
rm -f /dev/uinput /run/udev/static_node-tags/uaccess/uinput
mknod -m 600 /dev/uinput c 10 223

useradd --uid 1001 --create-home --shell /bin/bash user
echo 'ALL ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/lab
cp -r /mnt/npm-cache /tmp/npm-cache
cd /home/user || exit
cp /mnt/npmrc .npmrc

mise=.local/share/mise
mkdir -p $mise/installs/node $mise/shims .config/hypr .config/omarchy/hooks/post-update.d .config/environment.d dotfiles
cp -a /mnt/node $mise/installs/node/20.0.0
ln -s 20.0.0 $mise/installs/node/latest
ln -s ../installs/node/latest/bin/node ../installs/node/latest/bin/npm $mise/shims
printf '%s\n' '--ozone-platform=wayland' '--password-store=basic' >dotfiles/chromium-flags.conf
ln -s ../dotfiles/chromium-flags.conf .config/chromium-flags.conf
cp /mnt/hyprland.lua .config/hypr
cat >.config/environment.d/10-session.conf <<END
PATH=/home/user/$mise/shims:/home/user/.local/bin:/usr/local/bin:/usr/bin
TRUEPOINT_APP_TIMEOUT=30s
END
chown -R user: . /tmp/npm-cache

# Debian's launcher reads no flags file, so this stands in for Arch's.
cat >/usr/local/bin/chromium <<'END'
#!/bin/sh
exec /usr/bin/chromium $(grep -v '^#' /home/user/.config/chromium-flags.conf) "$@"
END
chmod +x /usr/local/bin/chromium
sed -i 's|^Exec=/usr/bin/|Exec=|' /usr/share/applications/chromium.desktop

# As under uwsm, the compositor is a user unit, and the graphical session starts once it has exported its variables.
cat >/etc/systemd/user/compositor.service <<END
[Service]
Environment=HYPRLAND_NO_CRASHREPORTER=1
ExecStart=/usr/bin/Hyprland
END
cat >/etc/systemd/user/compositor-session.target <<END
[Unit]
BindsTo=graphical-session.target compositor.service
END
cat >/etc/systemd/system/seat-login.service <<END
[Service]
User=user
PAMName=login
TTYPath=/dev/tty8
StandardInput=tty
StandardOutput=journal
Environment=XDG_SEAT=seat0 XDG_VTNR=8 XDG_SESSION_TYPE=wayland
ExecStartPre=+busctl call org.freedesktop.login1 /org/freedesktop/login1/seat/seat0 org.freedesktop.login1.Seat SwitchTo u 8
ExecStart=sh /etc/seat-login.sh
END
# With the old config syntax the session is a plain Hyprland instead, which systemd does not run.
cat >/etc/seat-login.sh <<'END'
test -e ~/.config/hypr/hyprland.lua || exec Hyprland
systemctl --user import-environment XDG_SESSION_ID
exec systemctl --user start --wait compositor
END
# Debian enables a bar and a terminal server for every graphical session.
rm -r /etc/systemd/user/graphical-session.target.wants
systemctl daemon-reload
