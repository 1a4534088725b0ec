import { statSync } from "node:fs";

/** Asks a question that a cached result depends on. The result is dropped once the answer changes. */
export type Depend = <Answer extends string | number | boolean>(ask: () => Answer) => Answer;
type Cached = { value: unknown; checks: (() => boolean)[] };

/** File times are coarse: a file this young could change again and keep its stamp. */
const SETTLE_MS = 20;

/** Changes whenever the file does. NaN, which equals nothing, stands for a file too young to tell. */
export function stampOf(path: string): string | number {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return Math.abs(Date.now() - ctimeMs) < SETTLE_MS ? Number.NaN : `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "unreadable";
  }
}

/** What was read from each file, kept from one pass over a workspace to the next. */
export class FileCache {
  #earlier = new Map<string, Cached>();
  #current = new Map<string, Cached>();
  #reread = false;

  get<Value>(path: string, read: (depend: Depend) => Value): Value {
    let cached = this.#earlier.get(path);
    if (!cached?.checks.every((holds) => holds())) {
      const checks: Cached["checks"] = [];
      const value = read((ask) => {
        const answer = ask();
        checks.push(() => ask() === answer);
        return answer;
      });
      cached = { value, checks };
      this.#reread = true;
    }
    this.#current.set(path, cached);
    return cached.value as Value;
  }

  /** Forgets the files that this pass did not meet, and says whether anything differs from the pass before. */
  endPass(): boolean {
    const changed = this.#reread || this.#current.size !== this.#earlier.size;
    [this.#earlier, this.#current, this.#reread] = [this.#current, new Map(), false];
    return changed;
  }
}
