const term = { options: {}, evaluated: true };

/** A die term whose results all count, but for those listed as dropped. */
export const die = (faces, results, modifiers = [], dropped = []) => ({
  ...term,
  class: "Die",
  number: results.length,
  faces,
  modifiers,
  results: results.map((result, i) =>
    dropped.includes(i) ? { result, active: false, discarded: true } : { result, active: true },
  ),
});
export const operator = (sign) => ({ ...term, class: "OperatorTerm", operator: sign });
export const number = (value) => ({ ...term, class: "NumericTerm", number: value });

export const roll = (formula, total, ...terms) => ({
  class: "Roll",
  options: {},
  formula,
  terms,
  total,
  evaluated: true,
});

export const brackets = (inner) => ({ ...term, class: "ParentheticalTerm", term: inner.formula, roll: inner });

const holding = (rolls) => ({ ...term, terms: rolls.map(({ formula }) => formula), rolls });

export const call = (fn, result, ...rolls) => ({ ...holding(rolls), class: "FunctionTerm", fn, result });

/** A pool that kept the rolls at these places. */
export const pool = (modifiers, kept, ...rolls) => ({
  ...holding(rolls),
  class: "PoolTerm",
  modifiers,
  results: rolls.map(({ total }, i) =>
    kept.includes(i) ? { result: total, active: true } : { result: total, active: false, discarded: true },
  ),
});

/** A message as core posts it for `/r`. */
export const plain = (data, flavor = "", flags = {}) => ({
  _id: "message000000001",
  content: String(data.total),
  flavor,
  rolls: [JSON.stringify(data)],
  flags,
});

const d20 = roll("1d20 + 5", 16, die(20, [11]), operator("+"), number(5));

export const plainCards = {
  bare: plain(d20),
  attack: plain(d20, "Attack with a spear"),
  save: plain(d20, "Saving throw"),
  skill: plain(d20, "Climb check"),
  initiative: plain(d20, "", { core: { initiativeRoll: true } }),
  blessed: plain(roll("1d20 + 1d4 + 5", 19, die(20, [11]), operator("+"), die(4, [3]), operator("+"), number(5))),
  advantage: plain(roll("2d20kh", 14, die(20, [1, 14], ["kh"], [0]))),
  bracketed: plain(roll("(1d20 + 5)", 16, brackets(d20))),
  drawn: { ...plain(d20), content: "<div>16</div>" },
  damage: plain(roll("2d6", 7, die(6, [3, 4])), "Damage"),
};
