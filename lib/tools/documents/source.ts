export type Source = {
  bytes: Uint8Array;
  /** What errors call it: a path or a URL. */
  name: string;
  mediaType: string;
  charset?: string;
  /** Set for a web page: its links are made absolute, and its menus left out. */
  url?: string;
  /** Gives HTML as its source rather than as Markdown. */
  keepHtml?: boolean;
};

export type Extracted = { text: string; notes: string[]; title?: string };

type Cause = "empty_file" | "scanned_file" | "encrypted_file" | "damaged_file" | "unsupported_file" | "too_large";

export function unreadable(cause: Cause, { name }: Source, reason: string): Error {
  return Object.assign(new Error(`${cause}: ${name} ${reason}`), { code: "unreadable" });
}

/** Whatever else a parser throws means that the file is not what its format says. */
export async function orDamaged<T>(source: Source, parse: () => Promise<T>): Promise<T> {
  try {
    return await parse();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "unreadable") throw error;
    throw unreadable("damaged_file", source, `is damaged or incomplete (${String(message).slice(0, 200)}).`);
  }
}
