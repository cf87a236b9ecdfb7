#!/bin/bash
# Runs a command as Flatpak does: with pids and a runtime folder of its own, and with the accessibility bus behind
# xdg-dbus-proxy, which lets the app say only that it is there.
set -eu
bus=$(gdbus call --session --dest org.a11y.Bus --object-path /org/a11y/bus --method org.a11y.Bus.GetAddress | cut -d "'" -f 2)
folder=$(mktemp -d)
registry=org.a11y.atspi.Registry
root=/org/a11y/atspi/accessible/root
mkfifo "$folder/ready"

# The proxy writes a byte to the pipe when it is ready, and ends when the sandbox closes the other end.
xdg-dbus-proxy --fd=3 "$bus" "$folder/bus" --filter --sloppy-names \
  "--broadcast=$registry=$registry.*@/org/a11y/atspi/registry" \
  "--call=$registry=$registry.GetRegisteredEvents@/org/a11y/atspi/registry" \
  "--call=$registry=org.a11y.atspi.Socket.*@$root" \
  "--call=$registry=org.a11y.atspi.DeviceEventController.*@/org/a11y/atspi/registry/deviceeventcontroller" \
  3>"$folder/ready" >/dev/null &
exec 4<"$folder/ready"
read -r -n 1 -u 4

display=$XDG_RUNTIME_DIR/$WAYLAND_DISPLAY
exec bwrap --dev-bind / / --unshare-pid --die-with-parent --sync-fd 4 --tmpfs "$XDG_RUNTIME_DIR" --bind "$display" "$display" \
  --unsetenv DBUS_SESSION_BUS_ADDRESS --setenv AT_SPI_BUS_ADDRESS "unix:path=$folder/bus" "$@"
