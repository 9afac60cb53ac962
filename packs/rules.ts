import { marked, type MarkedToken, type Token } from "marked";
import { readFileSync } from "node:fs";
import { type PackDocument, packDocument } from "./document.ts";

const JOURNAL_ID = "fateShardsRules0";
const HTML_FORMAT = 1;

/** The second-level headings of docs/rules.md, and the page that each becomes. Cards link to these ids. */
const PAGE_IDS: Record<string, string> = {
  "The pouch": "rulesPouch000000",
  "Using shards": "rulesShards00000",
  "Hero points": "rulesHeroPoints0",
  "Mythic characters": "rulesMythic00000",
  "Both sets": "rulesBothSets000",
};

/** Cuts the text at its second-level headings. What comes before the first of them opens the first page. */
function sections(markdown: string): { name: string; body: Token[] }[] {
  const found: { name: string; body: Token[] }[] = [];
  let body: Token[] = [];
  for (const token of marked.lexer(markdown) as MarkedToken[]) {
    if (token.type !== "heading") body.push(token);
    // Foundry shows the page's name as its first-level heading, so the rest move up one.
    else if (token.depth > 2) body.push({ ...token, depth: token.depth - 1 });
    else if (token.depth === 2) {
      if (found.length) body = [];
      found.push({ name: token.text, body });
    }
  }
  return found;
}

/** The rules as one journal entry, converted from docs/rules.md. */
export function rules(): PackDocument[] {
  const pages = sections(readFileSync("docs/rules.md", "utf8")).map(({ name, body }, index) => {
    const id = PAGE_IDS[name];
    if (!id) throw new Error(`The section "${name}" of docs/rules.md has no page id in packs/rules.ts.`);
    return packDocument("journal.pages", [JOURNAL_ID, id], {
      name,
      type: "text",
      sort: (index + 1) * 100_000,
      title: { show: true, level: 1 },
      text: { format: HTML_FORMAT, content: marked.parser(body) },
    });
  });
  return [packDocument("journal", [JOURNAL_ID], { name: "Fate Shards & Hero Points", pages, categories: [] })];
}
