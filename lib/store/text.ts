/** PostgreSQL's text cannot hold a NUL, and UTF-8 cannot hold half a surrogate pair. */
export function storable(text: string): string {
  return text.replace(/[\0\p{Cs}]/gu, "\uFFFD");
}

/** The form that search compares. Ending in upper case joins ß with ss, and both Greek sigmas. */
export function searchable(text: string): string {
  return storable(text).normalize().toLowerCase().toUpperCase();
}

/** No longer text is searched for, since a search costs up to its length times that of the messages. */
const MAX_SEARCH_LENGTH = 500;

/** Empty when there is nothing to search for. */
export function searchTerm(search: string | undefined): string {
  return searchable([...(search ?? "").trim().slice(0, 2 * MAX_SEARCH_LENGTH)].slice(0, MAX_SEARCH_LENGTH).join(""));
}

/** The text around the first place where `term` occurs, on one line. */
export function excerpt(source: string, term: string): string {
  const text = storable(source).normalize();
  // Changing case can change length, so walk to the hit: in strides, then a character at a time.
  let remaining = searchable(text).indexOf(term);
  let hit = 0;
  for (const stride of [256, 1]) {
    while (hit < text.length) {
      const width = searchable(text.slice(hit, hit + stride)).length;
      if (width > remaining) break;
      remaining -= width;
      hit += stride;
    }
  }
  const start = Math.max(0, hit - 30);
  const end = hit + term.length + 70;
  const around = text
    .slice(start, end)
    .replace(/\p{Cs}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  return `${start > 0 ? "…" : ""}${around}${end < text.length ? "…" : ""}`;
}
