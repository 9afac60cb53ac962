import { expect, test } from "./harness";

async function runSelfCheck(gm) {
  await gm.getByRole("button", { name: "Settings" }).click();
  await gm.getByRole("button", { name: "Self-check" }).click();
  await gm.getByRole("button", { name: "Run the self-check" }).click();
  return gm.getByRole("textbox", { name: "Report" }).inputValue({ timeout: 60_000 });
}

const failures = (report) => report.split("\n").filter((line) => /^(FAIL|SKIP)/.test(line));

for (const [system, generation] of [
  ["generic", 13],
  ["generic", 14],
  ["pf2e", 13],
  ["sf2e", 14],
  ["pf1", 13],
  ["dnd5e", 14],
]) {
  test(`the self-check passes on ${system} and v${generation}, and leaves nothing behind @long`, async ({
    openTable,
  }) => {
    const table = await openTable({ system, generation });
    const gm = await table.join("Gamemaster");
    await table.join("Player 1");
    await expect(gm.card()).toContainText("Which house rules");
    await table.settle();
    const before = structuredClone(table.world());
    const report = await runSelfCheck(gm);
    expect(failures(report)).toEqual([]);
    expect(report.match(/^PASS/gm)).toHaveLength(13);
    expect(report).toContain(`Foundry ${generation}.`);
    await table.settle();
    expect(table.world()).toEqual(before);
  });
}

test("the self-check names the assumptions that do not hold", async ({ openTable }) => {
  const table = await openTable({ system: "pf2e" });
  const gm = await table.join("Gamemaster");
  await gm.evaluate(() => {
    game.pf2e.Modifier = undefined;
    Hooks.on("preUpdateChatMessage", () => false);
  });
  const found = failures(await runSelfCheck(gm)).join("\n");
  expect(found).toMatch(/^SKIP The server names the sender/m);
  expect(found).toMatch(/^FAIL A message keeps its id/m);
  expect(found).toMatch(/^FAIL The game system has the functions/m);
  expect(found).not.toMatch(/^FAIL (Updates|A stored roll|The rules)/m);
});
