import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The type checker knows which globals exist.
  { rules: { "no-undef": "off" } },
  // The report's scripts are joined into one, and share its scope.
  { files: ["crates/report/**"], languageOptions: { sourceType: "script" } },
];
