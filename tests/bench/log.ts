import { must, setHands } from "../e2e/module";
import { median, openTable, playUses, ratioRow } from "./kit";

async function drawLog(seat) {
  const time = await seat.evaluate(async () => {
    const log = document.querySelector("#chat .chat-log");
    const start = performance.now();
    const elements = [];
    for (const message of game.messages.contents.slice(-1000)) elements.push(await message.renderHTML());
    log.replaceChildren(...elements);
    await ui.chat.scrollBottom();
    return performance.now() - start;
  });
  // Its painting must not take time from the other page.
  await seat.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 50))));
  return time;
}

/** Posts talk, and a roll by each of two players' characters and a foe, in turn. */
const chatter = (gm, count) =>
  gm.evaluate(async (count) => {
    const data = [];
    for (let i = 0; i < count; i++) {
      const speaker = ChatMessage.getSpeaker({
        actor: game.actors.getName(["Isolde", "Tobrin", "Foe 1", "Maren"][i % 4]),
      });
      const roll = i % 4 && (await new Roll("1d20 + 5").evaluate());
      data.push(roll ? { speaker, rolls: [roll], content: String(roll.total) } : { speaker, content: "Table talk." });
    }
    await ChatMessage.createDocuments(data);
  }, count);

/** Draws the latest 1,000 messages on Maren's page with the module on and off, turn about. */
async function compare(browser, on) {
  await on.settle();
  const messages = on.world().ChatMessage;
  const off = await openTable(browser, { modules: [], seed: (world) => void (world.ChatMessage = messages) });
  const seats = [await on.join("Player 1"), await off.join("Player 1")];
  const times = [[], []];
  for (let round = 0; round < 61; round++) {
    for (const i of round % 2 ? [0, 1] : [1, 0]) times[i].push(await drawLog(seats[i]));
  }
  await on.leave(seats[0]);
  await off.close();
  return times.map(median);
}

export async function log(browser) {
  const table = await openTable(browser);
  const gm = await table.join("Gamemaster");
  await must(gm, "startSession");
  for (let i = 0; i < 25; i++) {
    await playUses(gm, 2);
    await chatter(gm, 38);
  }
  await setHands(gm, { Maren: { minor: 1, moderate: 1, major: 1 } });
  const mixed = await compare(browser, table);
  await gm.selectToken("Maren");
  for (let i = 0; i < 10; i++) await gm.act("Skill");
  const full = await compare(browser, table);
  await table.close();
  return [
    ratioRow("Drawing a log of 1,000 mixed messages, against the module off", ...mixed, 1.1),
    ratioRow("The same, ending in ten open rolls of the viewer's own", ...full, 1.1),
  ];
}
