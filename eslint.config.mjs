import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const grammarWords = "alias blank choice field grammar optional prec repeat repeat1 reserved seq sym token".split(" ");

export default defineConfig(
    globalIgnores(["build*/", "editors/vscode/dist/"]),
    js.configs.recommended,
    { rules: { eqeqeq: "error", "prefer-const": "error" } },
    { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
    {
        files: ["grammar/**/*.js"],
        languageOptions: { globals: Object.fromEntries(grammarWords.map((word) => [word, "readonly"])) },
        rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^[_$]$" }] },
    },
    { files: ["tests/**/*.ts"], extends: [typescript.configs.strict] },
    {
        files: ["editors/**/*.ts"],
        extends: [typescript.configs.recommendedTypeChecked, typescript.configs.strict],
        languageOptions: { parserOptions: { projectService: true } },
    },
);
