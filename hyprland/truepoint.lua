hl.bind("SUPER + SHIFT + Escape", hl.dsp.exec_cmd("~/.local/bin/truepoint pause"), { description = "Pause truepoint", locked = true, dont_inhibit = true, submap_universal = true })
hl.permission({ binary = "/usr/(bin|local/bin)/grim", type = "screencopy", mode = "allow" })
hl.env("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1")
hl.env("GNOME_ACCESSIBILITY", "1")
hl.env("ACCESSIBILITY_ENABLED", "1")
-- Where systemd runs the session, as with uwsm, the user unit starts the service instead.
hl.on("hyprland.start", function() hl.exec_cmd("printenv MANAGERPID || ~/.local/bin/truepoint status") end)
