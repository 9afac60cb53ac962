import { strFromU8, unzipSync } from "fflate";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../module.json";
import { buildInto, node, readTree, scratchFolders } from "./support";

const scratch = scratchFolders();
const REPOSITORY = "https://example.test/someone/fate-shards";

function release(args: string[] = [], TZ = "UTC") {
  const out = scratch();
  const env = { TZ, NODE_ENV: "production" };
  const result = node(["--import", "tsx", "scripts/release.ts", "--out", out, ...args], { env });
  return { ...result, out, read: (name: string) => readFileSync(join(out, name)) };
}

test("two releases have the same bytes, in different time zones", () => {
  const [first, second] = [release([], "Pacific/Auckland"), release([], "America/Los_Angeles")];
  expect(first.read("module.zip").equals(second.read("module.zip"))).toBe(true);
  expect(JSON.parse(first.read("module.json").toString())).toEqual(manifest);
});

test("a tagged release holds the whole build, and its manifest names the tag's version and addresses", () => {
  const { read } = release(["--repository", REPOSITORY, "--tag", "v2.3.4"]);
  const zipped = unzipSync(read("module.zip"));
  expect(Object.keys(zipped).sort()).toEqual(Object.keys(readTree(buildInto(scratch()))).sort());
  expect(strFromU8(zipped["module.json"]!)).toBe(read("module.json").toString());
  expect(JSON.parse(read("module.json").toString())).toEqual({
    ...manifest,
    version: "2.3.4",
    url: REPOSITORY,
    bugs: `${REPOSITORY}/issues`,
    manifest: `${REPOSITORY}/releases/latest/download/module.json`,
    download: `${REPOSITORY}/releases/download/v2.3.4/module.zip`,
  });
});

test.each([
  [["--tag", "v1.0.0"], "go together"],
  [["--repository", REPOSITORY, "--tag", "latest"], "--tag takes a version"],
  [["--repository", "someone/fate-shards", "--tag", "v1.0.0"], "--repository takes"],
])("%j is refused, and nothing is written", (args, message) => {
  const { status, stderr, out } = release(args);
  expect(stderr).toContain(message);
  expect([status, readdirSync(out)]).toEqual([1, []]);
});
