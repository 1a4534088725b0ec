import { useSyncExternalStore } from "react";
import { type Selection, select, useSelection } from "@/components/live/selection.ts";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** `select`, shown in the same frame. The router reports a new URL in a transition, which a busy board keeps putting off. */
export function pick(change: Selection): void {
  select(change);
  for (const listener of listeners) listener();
}

export function showTask(board: string, task: string | undefined): void {
  pick({ board, task });
}

export function usePicked(): Selection {
  // The router still tells of links, and of what the chat selects.
  useSelection();
  return Object.fromEntries(new URLSearchParams(useSyncExternalStore(subscribe, () => window.location.search)));
}
