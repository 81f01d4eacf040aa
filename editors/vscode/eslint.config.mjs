import typescript from "typescript-eslint";

export default [
  ...typescript.configs.strictTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
  { files: ["*.mjs"], ...typescript.configs.disableTypeChecked },
];
