const FILLER = new Set(
  (
    "about after also and any are been but can could did does for from had has have her his how into its just may more " +
    "most not our out over please she should some than that the their them then there these they this those use was " +
    "were what when where which who why will with would you your"
  ).split(" "),
);

export function termsOf(text: string): string[] {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  return words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/(?<=\p{L}{3})(ing|ed|es|e|s)$/u, ""));
}

/** The item whose text shares the most words with this one, if any shares one. */
export function closest<Item>(text: string, items: readonly Item[], textOf: (item: Item) => string): Item | undefined {
  const terms = new Set(termsOf(text));
  const scored = items.map((item) => ({ item, score: termsOf(textOf(item)).filter((term) => terms.has(term)).length }));
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.item;
}

/** The things that a request lists: its lines, or the items of its longest run of commas, "and" and "vs". */
export function itemsOf(request: string): string[] {
  const lines = request.split("\n").flatMap((line) => /^\s*(?:[-*•]|\d+[.)])\s+(.+)/.exec(line)?.[1] ?? []);
  if (lines.length > 1) return lines.slice(0, 12);
  const clauses = request.split(/[.?!:]\s+|\n+|\s+(?:for|as|in terms of|on|to)\s+(?=(?:an?|our|my|the)\s)/i);
  const lists = clauses.map((clause) =>
    clause
      .replace(/^.*?\b(?:compare|comparing|research|between|triage|versus|such as|like|covering|with)\s+/i, "")
      .replace(/^how\s+(.+)\s+(?:compare|differ)\W*$/i, "$1")
      .split(/\s*[,;]\s*(?:and\s+|or\s+)?|\s+(?:and|or|vs\.?|versus)\s+/i)
      .map((item) => item.replace(/[.?!]+$/, "").trim())
      .filter(Boolean),
  );
  const longest = lists.sort((a, b) => b.length - a.length)[0] ?? [];
  return longest.length > 1 ? longest.slice(0, 8).map(capitalised) : [];
}

export function subjectOf(request: string): string {
  const [first = ""] = request.trim().split(/[.?!:](?:\s|$)|\n/, 1);
  const subject = first
    .replace(/^(?:please\s+)?(?:research|investigate|explain|look into|tell me about|build|design)\s+/i, "")
    .slice(0, 160);
  return capitalised(subject);
}

/** A name such as iPhone or node.js keeps its own spelling. */
function capitalised(text: string): string {
  return text.replace(/^\p{Ll}(?=[\p{Ll}-]*(?:\s|$))/u, (first) => first.toUpperCase());
}

/** The sentences of a text that best stand for it and for the question, in their own order. */
export function keySentences(text: string, question: string, count: number): string[] {
  const lines = [...new Set(text.split(/(?<=[.!?。])\s+|\n+/).map((each) => each.replace(/^[#>*\s-]+/, "").trim()))]
    .filter((sentence) => termsOf(sentence).length > 0 && !/^\[.*\]$/.test(sentence))
    .slice(0, 20_000);
  // Headings and rows stand in only where there is no prose.
  const prose = lines.filter((line) => /[.!?。]$/.test(line));
  const sentences = prose.length > 0 ? prose : lines;
  const frequency = new Map<string, number>();
  for (const term of termsOf(text)) frequency.set(term, (frequency.get(term) ?? 0) + 1);
  const asked = new Set(termsOf(question));
  const scoreOf = (sentence: string): number => {
    const terms = [...new Set(termsOf(sentence))];
    const weight = terms.reduce(
      (sum, term) => sum + Math.log(1 + (frequency.get(term) ?? 0)) + (asked.has(term) ? 3 : 0),
      0,
    );
    return weight / Math.sqrt(terms.length + 4) + (/\d/.test(sentence) ? 1 : 0);
  };
  return sentences
    .map((sentence, index) => ({ sentence, index, score: scoreOf(sentence) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .sort((a, b) => a.index - b.index)
    .map(({ sentence }) => (sentence.length > 300 ? `${sentence.slice(0, 300)}…` : sentence));
}

export function tableOf(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replace(/\s+/g, " ").replaceAll("|", "\\|")).join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}
