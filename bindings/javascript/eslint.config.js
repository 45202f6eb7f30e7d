import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["build", "dist", "src/binary.ts"] },
  js.configs.recommended,
  { ignores: ["src/**", "example/**"], languageOptions: { globals: globals.node } },
  { files: ["example/**"], languageOptions: { globals: globals.browser } },
  { files: ["test/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["src/**"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
