// Opens the two clients of the bare URL, and leads a visitor from a deal to a miss that becomes a hit.
const [gm, player] = [...document.querySelectorAll("iframe")].map((frame) => {
  const params = new URLSearchParams(location.search);
  params.set("user", frame.title);
  frame.src = `?${params}`;
  return frame.contentWindow;
});

const apiOf = (client) => client.game?.ready && client.game.modules.get("fate-shards")?.api;

/** What has happened since this page was opened. */
const happened = new Set();

const actions = {
  /** The first shard out of the pouch is a Minor one, so that there is a Reroll to try. The rest are left to chance. */
  deal() {
    gm.practiceTable.scriptDice([20, 20]);
    return apiOf(gm).startSession();
  },

  /** The swing misses and the next die is high, so that the first try shows what a shard is for. */
  swing() {
    for (const client of [gm, player])
      client.document.querySelector('.fate-shards-draw :is([data-action="done"], [data-action="skip"])')?.click();
    player.canvas.tokens.placeables.find(({ name }) => name === "Foe 1")?.setTarget(true);
    player.practiceTable.scriptDice([4]);
    gm.practiceTable.scriptDice([15]);
    player.document.querySelector('#table-actions [data-roll="attack"]').click();
    happened.add("swing");
  },
};

function currentStep() {
  if (!apiOf(gm) || !apiOf(player)) return "loading";
  if (happened.has("used")) return "done";
  if (!happened.has("sessionStarted")) return "deal";
  if (player.document.querySelector('.fate-shards-draw [data-action="skip"]')) return "draw";
  return happened.has("swing") ? "reroll" : "swing";
}

let listening = false;

function showStep() {
  if (!listening && apiOf(player)) {
    listening = true;
    for (const event of ["sessionStarted", "used"]) player.Hooks.on(`fate-shards.${event}`, () => happened.add(event));
  }
  const step = currentStep();
  for (const element of document.querySelectorAll("[data-step]")) element.hidden = element.dataset.step !== step;
}

for (const button of document.querySelectorAll("button[data-action]")) {
  button.addEventListener("click", async () => {
    button.disabled = true;
    await actions[button.dataset.action]();
    button.disabled = false;
    showStep();
  });
}
setInterval(showStep, 200);
