import { nanoid } from "nanoid";
import { type KeyboardEvent, useCallback, useEffect, useState } from "react";
import type { Outgoing } from "./send-message.ts";

function save(name: string, text: string): void {
  try {
    if (text) sessionStorage.setItem(`musterboard:${name}`, text);
    else sessionStorage.removeItem(`musterboard:${name}`);
  } catch {
    // Text too long for the browser's storage is still in its field.
  }
}

function saved(name: string): string {
  return sessionStorage.getItem(`musterboard:${name}`) ?? "";
}

/** State that outlives a reload of the tab. */
export function useSavedText(name: string): [string, (text: string) => void] {
  const [text, show] = useState("");
  useEffect(() => show((typed) => typed || saved(name)), [name]);
  const setText = useCallback(
    (typed: string) => {
      save(name, typed);
      show(typed);
    },
    [name],
  );
  return [text, setText];
}

export type Draft = {
  id: string;
  text: string;
  setText: (text: string) => void;
  /** Empties the field while `deliver` runs. If that fails, or the tab reloads first, the text comes back. */
  send: (rest: Pick<Outgoing, "files" | "review">, deliver: (message: Outgoing) => Promise<void>) => Promise<void>;
};

type Unconfirmed = { text: string; signature: string; key: string; restored?: boolean };

export function useDraft(id: string): Draft {
  const name = `draft:${id}`;
  const outbox = `unconfirmed:${id}`;
  const [text, setText] = useSavedText(name);
  const restore = useCallback(() => {
    const unconfirmed: Unconfirmed | null = JSON.parse(saved(outbox) || "null");
    if (!unconfirmed || unconfirmed.restored || inFlight.has(unconfirmed.key)) return;
    setText([unconfirmed.text, saved(name)].filter(Boolean).join("\n\n"));
    save(outbox, JSON.stringify({ ...unconfirmed, restored: true }));
  }, [name, outbox, setText]);
  useEffect(restore, [restore]);

  async function send(...[rest, deliver]: Parameters<Draft["send"]>): Promise<void> {
    const signature = JSON.stringify([text.trim(), rest.review, rest.files.map((file) => file.name)]);
    const last: Unconfirmed | null = JSON.parse(saved(outbox) || "null");
    const key = last?.signature === signature ? last.key : nanoid();
    save(outbox, JSON.stringify({ text, signature, key }));
    setText("");
    inFlight.add(key);
    try {
      await deliver({ ...rest, text: text.trim(), key });
      save(outbox, "");
    } finally {
      inFlight.delete(key);
      restore();
    }
  }
  return { id, text, setText, send };
}

/** Messages that this page is still delivering, which a composer that opens meanwhile must not take back. */
const inFlight = new Set<string>();

/** Enter sends, except with Shift, in the middle of composing a character, or on a touch keyboard. */
export function sendsOnEnter(event: KeyboardEvent): boolean {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return false;
  if (window.matchMedia("(pointer: coarse)").matches && !event.metaKey && !event.ctrlKey) return false;
  event.preventDefault();
  return true;
}
