import { diffLines, diffWordsWithSpace } from "diff";

export type Piece = { text: string; changed: boolean };
export type Row = { before: Piece[]; after: Piece[] };

/** Finding the fewest edits is quadratic in their number. Past this many, the passage counts as rewritten. */
const LIMIT = { maxEditLength: 400 };

/** Two texts as rows that line up: passages that are the same, and passages that differ with their words marked. */
export function sideBySide(before: string, after: string): Row[] {
  const changes = diffLines(before, after, LIMIT);
  if (!changes) return [markWords(before, after)];
  const passages: { before: string; after: string; same: boolean }[] = [];
  for (const { value, added, removed } of changes) {
    const same = !added && !removed;
    const last = passages.at(-1);
    const passage = last?.same === same ? last : { before: "", after: "", same };
    if (passage !== last) passages.push(passage);
    if (!added) passage.before += value;
    if (!removed) passage.after += value;
  }
  return passages.map((passage) => markWords(passage.before, passage.after));
}

function markWords(before: string, after: string): Row {
  const changes = diffWordsWithSpace(before, after, LIMIT) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return {
    before: changes.filter(({ added }) => !added).map(({ value, removed }) => ({ text: value, changed: removed })),
    after: changes.filter(({ removed }) => !removed).map(({ value, added }) => ({ text: value, changed: added })),
  };
}
