import { art, type PackDocument, packDocument, toId } from "./document.ts";

const RESTORE = "Restoration magic";
const REGROW = "Regeneration magic";
const WISH = "Only a wish or a miracle";

/** For each kind of damage, nine injuries from the mildest to the worst, each with its cure (H12). */
const INJURIES: Record<string, [injury: string, cure: string][]> = {
  Physical: [
    ["Cracked ribs that catch at every deep breath", `${RESTORE} knits the bone.`],
    ["A wrenched knee and a heavy limp", `${RESTORE} mends the joint.`],
    ["A blow to the head that brings dizzy spells", `${RESTORE} clears the head.`],
    ["A shattered shoulder that will not lift the arm", `${RESTORE} of the greater sort rebuilds the shoulder.`],
    ["Two fingers gone", `${REGROW} grows them back.`],
    ["An eye put out", `${REGROW} grows a new eye.`],
    ["An arm lost at the elbow", `${REGROW} grows the arm back.`],
    ["A leg crushed past saving", `${REGROW} grows the leg back.`],
    ["A wound by the heart that opens again in every battle", `${WISH} closes it.`],
  ],
  Fire: [
    ["Blistered palms that flinch from a tight grip", `${RESTORE} heals the skin.`],
    ["A voice made hoarse by smoke", `${RESTORE} soothes the throat.`],
    ["Tight scars across the back and neck", `${RESTORE} softens the scars.`],
    ["Scorched lungs that give out after a short run", `${RESTORE} of the greater sort clears the lungs.`],
    ["An ear and half the scalp burned away", `${REGROW} grows them back.`],
    ["The fingers of one hand fused together", `${REGROW} remakes the hand.`],
    ["Both eyes seared blind", `${REGROW} grows new eyes.`],
    ["An arm charred to the shoulder", `${REGROW} grows the arm back.`],
    ["An ember under the breastbone that never goes out", `${WISH} quenches it.`],
  ],
  Cold: [
    ["Numb fingertips that fumble knots and buckles", `${RESTORE} brings the feeling back.`],
    ["A shiver that no hearth can stop", `${RESTORE} drives out the chill.`],
    ["Joints that seize up every morning", `${RESTORE} loosens them.`],
    ["Frostbitten lungs and a racking cough", `${RESTORE} of the greater sort clears the lungs.`],
    ["The toes of one foot lost to frostbite", `${REGROW} grows them back.`],
    ["The nose and ears blackened and gone", `${REGROW} remakes the face.`],
    ["A hand frozen through and broken off", `${REGROW} grows the hand back.`],
    ["Both feet dead to the ankle", `${REGROW} grows new feet.`],
    ["A splinter of ice in the heart that slows every beat", `${WISH} thaws it.`],
  ],
  Acid: [
    ["Raw patches that chafe under any armour", `${RESTORE} heals the skin.`],
    ["Smell and taste burned out by fumes", `${RESTORE} brings both senses back.`],
    ["One eye clouded and always weeping", `${RESTORE} clears the eye.`],
    ["A throat so scarred that it can only whisper", `${RESTORE} of the greater sort returns the voice.`],
    ["The tendons of one hand eaten through", `${REGROW} remakes the hand.`],
    ["Half the face melted", `${REGROW} remakes the face.`],
    ["A leg stripped to the bone below the knee", `${REGROW} grows the flesh back.`],
    ["The jaw and tongue dissolved", `${REGROW} grows them back.`],
    ["A corrosion in the marrow that leaves every bone brittle", `${WISH} purges it.`],
  ],
  Shock: [
    ["A branching scar that throbs before a storm", `${RESTORE} fades the scar.`],
    ["A ringing in the ears that drowns out whispers", `${RESTORE} quiets it.`],
    ["A tremor in both hands", `${RESTORE} steadies the nerves.`],
    ["A heart that stumbles under strain", `${RESTORE} of the greater sort sets its rhythm right.`],
    ["Both eardrums burst", `${REGROW} returns the hearing.`],
    ["An arm hanging limp, its nerves burned out", `${REGROW} grows new nerves.`],
    ["A foot blasted apart where the bolt left the body", `${REGROW} grows the foot back.`],
    ["One side of the body palsied", `${REGROW} grows new nerves.`],
    ["Lightning trapped in the skull that breaks out in fits", `${WISH} sets it free.`],
  ],
  Other: [
    ["Hair turned white, and sleep full of nightmares", `${RESTORE} brings back rest and colour.`],
    ["A weariness that outlasts any rest", `${RESTORE} lifts it.`],
    ["Eyes that ache and stream in daylight", `${RESTORE} eases them.`],
    ["A year of memories gone", `${RESTORE} of the greater sort recalls them.`],
    ["A hand withered to skin and bone", `${REGROW} remakes the hand.`],
    ["One lung shrivelled and useless", `${REGROW} grows a new lung.`],
    ["A leg wasted until it bears no weight", `${REGROW} remakes the leg.`],
    ["Both eyes turned to blank grey stone", `${REGROW} grows new eyes.`],
    ["A piece of the soul left behind with the dead", `${WISH} calls it home.`],
  ],
};

const DESCRIPTION =
  "<p>Lasting injuries for a character who has cheated death, from the mildest (1) to the worst (9), each with its " +
  "cure. When the module draws one it rolls 1d3, and adds 0, 3 or 6 as the damage was light, heavy or overwhelming. " +
  "Drawn from here, the table rolls 1d9.</p>";

/** One roll table for each kind of damage. */
export const injuries = (): PackDocument[] =>
  Object.entries(INJURIES).map(([kind, rows]) => {
    const id = toId(`injuries${kind}`);
    const img = art("hero-burned");
    const results = rows.map(([name, description], index) =>
      packDocument("tables.results", [id, toId(`injury${kind}${index + 1}`)], {
        name,
        description,
        type: "text",
        img,
        weight: 1,
        range: [index + 1, index + 1],
        drawn: false,
      }),
    );
    return packDocument("tables", [id], {
      name: `Lasting Injuries: ${kind}`,
      description: DESCRIPTION,
      img,
      formula: "1d9",
      replacement: true,
      displayRoll: true,
      results,
    });
  });
