// Lays the extension out in dist/. Its settings come from the server's schema, so that they are described once.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const schemaPath = "../flowlens.schema.json";

/** The settings UI has a control for each value but none for an object, so objects become dotted names. */
function flatten(prefix, schema) {
    if (schema.properties) {
        return Object.entries(schema.properties)
            .filter(([key]) => key !== "$schema")
            .flatMap(([key, inner]) => flatten(`${prefix}.${key}`, inner));
    }
    const { description, ...rest } = schema;
    return [[prefix, { type: "string", ...rest, markdownDescription: description }]];
}

function manifest() {
    const settings = flatten("flowlens", readJson(schemaPath));
    const section = (title, order, entries) => {
        const ordered = entries.map(([name, setting], index) => [name, { ...setting, order: index }]);
        return { title, order, properties: Object.fromEntries(ordered) };
    };
    const isRule = ([name]) => name.startsWith("flowlens.rules.");
    const result = readJson("package.json");
    result.contributes.configuration.unshift(
        section("Analysis", 1, settings.filter((setting) => !isRule(setting))),
        section("Rules", 2, settings.filter(isRule)),
    );
    return result;
}

mkdirSync("dist", { recursive: true });
writeFileSync("dist/package.json", JSON.stringify(manifest(), null, 2));
writeFileSync("dist/.vscodeignore", "");
copyFileSync(schemaPath, "dist/flowlens.schema.json");
copyFileSync("README.md", "dist/README.md");
copyFileSync("webview/icon.svg", "dist/icon.svg");

const bundle = { bundle: true, minify: true, outdir: "dist", logLevel: "warning" };
await build({ ...bundle, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] });
await build({
    ...bundle,
    entryPoints: ["webview/panel.ts", "webview/panel.css", "webview/panel.html"],
    loader: { ".html": "copy" },
    format: "esm",
});
