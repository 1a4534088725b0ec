const WRAPPING = /^[\s"'`“”‘’<>()[\]{}@]+|[\s"'`“”‘’<>()[\]{}]+$/g;

/** An exact match, or else the only one that is left once case and stray spaces, quotes or brackets are ignored. */
export function matchName(names: readonly string[], given: string): string | undefined {
  if (names.includes(given)) return given;
  const wanted = loosen(given);
  const matches = names.filter((name) => loosen(name) === wanted);
  return matches.length === 1 ? matches[0] : undefined;
}

function loosen(name: string): string {
  return name.replace(WRAPPING, "").toLowerCase();
}
