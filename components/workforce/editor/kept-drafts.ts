import type { Target } from "@/lib/team/draft-schema.ts";
import type { Form, OpenFile } from "@/lib/team/types.ts";

export type Edits = {
  target: Target;
  /** The file that the edits began from. */
  base: OpenFile;
  source: string;
  /** Laid over `source`. Without it, the text itself is being edited. */
  form?: Form;
  /** The form that `source` gives by itself. */
  untouched?: Form;
};

const PREFIX = "musterboard:edits:";
/** For edits that are too long for the browser's storage, and for the warning on leaving. */
const inMemory = new Map<string, Edits>();

/** Signing out empties the storage, and is no accident. */
function warn(event: BeforeUnloadEvent): void {
  if (inMemory.size > 0 && sessionStorage.length > 0) event.preventDefault();
}

/** Unsaved edits outlive a visit to another page and a reload. Closing the tab asks first. */
export function keepEdits(key: string, edits: Edits | undefined): void {
  inMemory.delete(key);
  sessionStorage.removeItem(PREFIX + key);
  if (!edits) return;
  inMemory.set(key, edits);
  window.addEventListener("beforeunload", warn);
  try {
    sessionStorage.setItem(PREFIX + key, JSON.stringify(edits));
  } catch {
    sessionStorage.setItem(PREFIX + key, "null");
  }
}

export function keptEdits(key: string): Edits | undefined {
  return inMemory.get(key) ?? JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
}
