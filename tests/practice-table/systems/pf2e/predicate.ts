export type Statement = string | { not: Statement } | { or: Statement[] } | { gte: [string, number] };

function holds(statement: Statement, options: string[]): boolean {
  if (typeof statement === "string") return options.includes(statement);
  if ("not" in statement) return !holds(statement.not, options);
  if ("or" in statement) return statement.or.some((one) => holds(one, options));
  const [name, least] = statement.gte;
  return options.some((option) => option.startsWith(`${name}:`) && Number(option.slice(name.length + 1)) >= least);
}

/** `game.pf2e.Predicate`: statements about roll options, all of which must hold. As JSON it is just those. */
export class Predicate {
  constructor(readonly statements: Statement[] = []) {}

  test(options: Iterable<string>): boolean {
    return this.statements.every((statement) => holds(statement, [...options]));
  }
  toJSON(): Statement[] {
    return this.statements;
  }
}
