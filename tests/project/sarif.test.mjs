// `flowlens check --format sarif` against the SARIF 2.1.0 schema.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";

const require = createRequire(import.meta.url);
const validate = new Ajv({ allErrors: true, format: "full", schemaId: "id", meta: false })
    .addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"))
    .compile(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));

/** The one run of a valid log. */
function check(path, cwd) {
    const done = spawnSync(process.env.FLOWLENS, ["check", path, "--format", "sarif"], { cwd, encoding: "utf8" });
    assert.ok(done.status === 0 || done.status === 1, done.stderr);
    const log = JSON.parse(done.stdout);
    validate(log);
    assert.equal(validate.errors, null);
    assert.equal(log.runs.length, 1);
    return log.runs[0];
}

function checkFile(name, text) {
    const folder = mkdtempSync(join(tmpdir(), "flowlens-sarif-"));
    try {
        writeFileSync(join(folder, name), text);
        return check(".", folder);
    } finally {
        rmSync(folder, { recursive: true });
    }
}

const deadStore = "class A { int f(int p) {\nint x = p;\nx = 2;\nreturn x; } }\n";

test("the schema rejects a wrong log", () => {
    assert.equal(validate({ version: "2.1.0", runs: [{ tool: {} }] }), false);
});

for (const path of ["examples", "tests/accept/cases"]) {
    test(`every result in ${path} has a rule with help, and a fingerprint`, () => {
        const { tool, results } = check(path);
        assert.ok(results.some((result) => result.relatedLocations?.length));
        for (const result of results) {
            assert.ok(tool.driver.rules.find((rule) => rule.id === result.ruleId).help.text);
            assert.notDeepEqual(result.partialFingerprints ?? {}, {});
        }
    });
}

test("a clean file gives an empty list of results", () => {
    assert.deepEqual(checkFile("A.java", "class A {}\n").results, []);
});

test("an odd file name becomes a URI reference", () => {
    const [result] = checkFile("常量 #1%.java", deadStore).results;
    assert.match(decodeURIComponent(result.locations[0].physicalLocation.artifactLocation.uri), /常量 #1%\.java$/);
});

test("a fingerprint survives lines added above", () => {
    const [before] = checkFile("A.java", deadStore).results;
    const [after] = checkFile("A.java", `// moved\n\n${deadStore}`).results;
    assert.deepEqual(after.partialFingerprints, before.partialFingerprints);
});
