// For omarchy-setup.sh: cuts the package.json and the lock file of the current folder down to what an install needs.
import { readFileSync, writeFileSync } from "node:fs";

function edit(file, change) {
  const json = JSON.parse(readFileSync(file, "utf8"));
  change(json);
  writeFileSync(file, JSON.stringify(json, null, 2));
}

edit("package.json", (manifest) => (manifest.devDependencies = { esbuild: manifest.devDependencies.esbuild }));
// truepoint never loads dbus-next's native addon, whose build tools are most of the packages.
edit("package-lock.json", (lock) => delete lock.packages["node_modules/dbus-next"].optionalDependencies);
