import type { FileInfo } from "./types.ts";

export const MAX_FILE_BYTES: number = 50 * 1024 * 1024;
const MAX_PATH_LENGTH = 255;

const MEDIA_TYPES = new Map(
  Object.entries({
    pdf: "application/pdf",
    docx: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    json: "application/json",
    zip: "application/zip",
    csv: "text/csv",
    tsv: "text/tab-separated-values",
    md: "text/markdown",
    markdown: "text/markdown",
    html: "text/html",
    htm: "text/html",
    png: "image/png",
    jpg: "image/jpeg",
    jpeg: "image/jpeg",
    gif: "image/gif",
    webp: "image/webp",
  }),
);

/** By extension. Any other name, such as source code or an SVG, is plain text, which a browser never runs. */
export function mediaTypeOf(path: string): string {
  return MEDIA_TYPES.get(/\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "") ?? "text/plain";
}

/** Gives the one spelling of a relative path: forward slashes, composed accents, no `.` or empty parts. */
export function checkFilePath(given: string): { ok: true; path: string } | { ok: false; error: string } {
  const refuse = (reason: string): { ok: false; error: string } => ({
    ok: false,
    error: `invalid_path: ${JSON.stringify(given.slice(0, 80))} ${reason}. Use a relative path such as "notes/report.md".`,
  });
  if (given.length > MAX_PATH_LENGTH) return refuse(`is longer than ${MAX_PATH_LENGTH} characters`);
  const spelled = given.trim().normalize("NFC").replaceAll("\\", "/");
  if (/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u.test(spelled)) return refuse("holds a control character");
  const parts = spelled
    .split("/")
    .map((part) => part.trim())
    .filter((part) => part !== "" && part !== ".");
  if (spelled.startsWith("/") || /^(~|[a-z]:)$/i.test(parts[0] ?? "")) return refuse("is absolute");
  if (parts.includes("..")) return refuse('holds ".."');
  return parts.length === 0 ? refuse("names no file") : { ok: true, path: parts.join("/") };
}

export function isTextType(mediaType: string): boolean {
  return /^text\/|[/+](json|xml|yaml|javascript|x-ndjson)$/.test(mediaType);
}

/** Gives the path at which a model may save this text, or throws. */
export function checkWrite(given: string, text: string, existing: FileInfo[]): string {
  const checked = checkFilePath(given);
  if (!checked.ok) throw new Error(checked.error);
  if (!isTextType(mediaTypeOf(checked.path))) {
    throw new Error(
      `invalid_path: only text can be written, so ${checked.path} would not open. Use .md, .csv or .html.`,
    );
  }
  // Web approvals depend on the conversation still listing its attachments.
  if (existing.some(({ path, source }) => path === checked.path && source === "attachment")) {
    throw new Error(`invalid_path: ${checked.path} is the user's attachment. Save your version under another name.`);
  }
  checkSize(Buffer.byteLength(text), checked.path);
  return checked.path;
}

export function checkSize(size: number, path: string): void {
  if (size > MAX_FILE_BYTES) throw new Error(`too_large: ${path} is over the limit of 50 MB.`);
}
