import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** A folder of `src/` may import only from the folders after it. */
const layers = [
  "frontends",
  "own-desktop",
  "setup",
  "service",
  "operations",
  "toolkits",
  "targeting",
  "policy",
  "accessibility",
  "desktops",
  "installer",
  "input",
  "imaging",
  "transport",
  "base",
  "contract",
  "geometry",
];
const strangers = ["accessibility", "desktops", "imaging"];

function forbiddenFor(layer) {
  // The operations reach a toolkit only through an element's profile.
  const above = [...layers.slice(0, layers.indexOf(layer)), ...(layer === "operations" ? ["toolkits"] : [])];
  return strangers.includes(layer) ? [...above, ...strangers.filter((other) => other !== layer)] : above;
}

const layerRules = layers.map((layer) => ({
  files: [`src/${layer}/**`],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [...new Set(forbiddenFor(layer))].map((other) => ({
          regex: `^(\\.\\./)+${other}/`,
          message: `${layer}/ may not import ${other}/: see docs/architecture.md.`,
        })),
      },
    ],
  },
}));

/** gtklock and QtPass are programs, `QTimer` is what KWin gives its scripts, and `_GTK_FRAME_EXTENTS` is a property that any X11 window may set. */
const toolkitName = /gtk(?!lock|_FRAME_EXTENTS)|\bqt(?!pass|imer)|adwaita|chromium|firefox|gecko|webkit/gi;

/** Comments count too, since a fact about a toolkit belongs in its folder. */
const noToolkitNames = {
  create: (context) => ({
    Program() {
      const { sourceCode } = context;
      for (const { 0: name, index } of sourceCode.text.matchAll(toolkitName)) {
        const message = `"${name}" names a toolkit. Move this to its profile in src/toolkits/: see CONTRIBUTING.md.`;
        context.report({ loc: sourceCode.getLocFromIndex(index), message });
      }
    },
  }),
};

export default defineConfig(
  { ignores: ["dist", "out"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.ts", "scripts/**/*.ts", "gnome-shell-extension/**/*.ts", "{trace-viewer,live-view}/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-misused-promises": "error",
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  layerRules,
  {
    files: ["src/**"],
    ignores: ["src/toolkits/**", "src/setup/**"],
    plugins: { truepoint: { rules: { "no-toolkit-names": noToolkitNames } } },
    rules: { "truepoint/no-toolkit-names": "error" },
  },
  {
    files: ["src/operations/**", "src/targeting/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ImportDeclaration[source.value=/timers|base\\u002Ftime/]",
          message: "Wait through the call's Progress, so that a pause or a cancellation ends the wait.",
        },
        {
          selector: "CallExpression[callee.property.name=/^(call|callUnjudged|reserve)$/]",
          message: "Send to an app through accessibility/commands.ts, which takes the gate's leave.",
        },
        {
          selector: "MemberExpression[object.name='process'][property.name='kill']",
          message: "Signal a process through the gate.",
        },
      ],
    },
  },
);
