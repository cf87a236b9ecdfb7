#!/bin/bash
# Written by truepoint setup. An Omarchy update can replace a browser's flags file or Hyprland's config,
# so this puts truepoint's marked lines back.
exec "$HOME/.local/bin/truepoint" setup --yes --user-only >/dev/null
