import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { node, readTree, scratchFolders, writeTree } from "./support";

const scratch = scratchFolders();
const MANIFEST = '{ "id": "fate-shards" }';
const MODULE = { "module.json": MANIFEST, "module.js": "new", "packs/rules/CURRENT": "pack" };
const OTHERS = {
  "Config/options.json": "{}",
  "Data/worlds/home/world.json": "{}",
  "Data/modules/dice/module.json": "{}",
};
const TARGET = "Data/modules/fate-shards";

const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** Runs the installer as the package ships it: beside `dist`, with no node_modules. */
function install(args: string[], cwd: string, files = under("dist", MODULE)) {
  const pkg = writeTree(scratch(), {
    "package.json": '{ "type": "module" }',
    "scripts/install.js": readFileSync("scripts/install.js", "utf8"),
    ...files,
  });
  return node([join(pkg, "scripts/install.js"), ...args], { cwd });
}

test.each([".", "Data", "Data/", "Data/modules"])("installs when given %s", (folder) => {
  const home = writeTree(scratch(), OTHERS);
  const { status, stdout } = install([folder], home);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Installed .*fate-shards$/m);
  expect(readTree(home)).toEqual({ ...OTHERS, ...under(TARGET, MODULE) });
  expect(readdirSync(join(home, "Data/modules"))).toEqual(["dice", "fate-shards"]);
});

test("makes the modules folder if Foundry has not yet", () => {
  const home = writeTree(scratch(), { "Data/worlds/README.txt": "" });
  install([home], home);
  expect(readTree(join(home, TARGET))).toEqual(MODULE);
});

test("replaces an earlier install, leaving none of its files", () => {
  const earlier = { "module.json": MANIFEST, "module.js": "old", "packs/rules/000009.ldb": "stale" };
  const home = writeTree(scratch(), { ...OTHERS, ...under(TARGET, earlier) });
  expect(install([home], home).stdout).toMatch(/^Replaced /);
  expect(readTree(home)).toEqual({ ...OTHERS, ...under(TARGET, MODULE) });
});

test("replaces a link to an earlier build, and leaves that build alone", () => {
  const earlier = { "module.json": MANIFEST, "module.js": "old" };
  const linked = writeTree(scratch(), earlier);
  const home = writeTree(scratch(), OTHERS);
  symlinkSync(linked, join(home, TARGET), "junction");
  expect(install([home], home).status).toBe(0);
  expect(lstatSync(join(home, TARGET)).isSymbolicLink()).toBe(false);
  expect(readTree(linked)).toEqual(earlier);
});

test.each<[string, string[], Record<string, string>, string]>([
  ["no folder", [], {}, "Usage:"],
  ["two folders", ["My", "Foundry"], {}, "in quotes"],
  ["a missing folder", ["nowhere"], {}, "There is no folder at"],
  ["a file", ["Config/options.json"], {}, "There is no folder at"],
  ["some other folder", ["Config"], {}, "not a Foundry data folder"],
  ["some other modules folder", ["app/modules"], { "app/modules/a.js": "" }, "not a Foundry data folder"],
  ["a file in its place", ["."], { [TARGET]: "notes" }, "is in the way"],
  ["someone's files in its place", ["."], under(TARGET, { "notes.txt": "" }), "is in the way"],
  ["another module in its place", ["."], under(TARGET, { "module.json": '{ "id": "other" }' }), "is in the way"],
  ["a checkout in its place", ["."], under(TARGET, { "module.json": MANIFEST, ".git/HEAD": "" }), "source code"],
])("refuses %s, and changes nothing", (_, args, files, message) => {
  const home = writeTree(scratch(), { ...OTHERS, ...files });
  const { status, stderr } = install(args, home);
  expect(stderr).toContain(message);
  expect(status).toBe(1);
  expect(readTree(home)).toEqual({ ...OTHERS, ...files });
});

test("says so when the module is not built, and keeps the earlier install", () => {
  const home = writeTree(scratch(), under(TARGET, MODULE));
  const { status, stderr } = install([home], home, {});
  expect(stderr).toContain("not built");
  expect(status).toBe(1);
  expect(readTree(home)).toEqual(under(TARGET, MODULE));
});

test.each([
  ["installs what it has just built", "fs.writeFileSync('dist/module.js', 'rebuilt')", 0, "rebuilt"],
  ["installs nothing if the build fails", "process.exit(1)", 1, "old"],
])("a checkout %s", (_, build, exit, script) => {
  const home = writeTree(scratch(), under(TARGET, { ...MODULE, "module.js": "old" }));
  const { status } = install([home], home, {
    ...under("dist", MODULE),
    "vite.config.ts": "",
    "package.json": JSON.stringify({ type: "module", scripts: { prepare: `node -e "${build}"` } }),
  });
  expect([status, readTree(join(home, TARGET))["module.js"]]).toEqual([exit, script]);
});
