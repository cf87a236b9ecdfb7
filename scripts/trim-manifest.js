// For omarchy-setup.sh: cuts the package.json of the current folder down to what an install needs.
import { readFileSync, writeFileSync } from "node:fs";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
manifest.devDependencies = { esbuild: manifest.devDependencies.esbuild };
writeFileSync("package.json", JSON.stringify(manifest, null, 2));
