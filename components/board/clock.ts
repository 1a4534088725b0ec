import { createContext, use, useSyncExternalStore } from "react";
import { useStore } from "@/components/live/conversation.ts";

/** True around a replay, where time stands still and nothing can be steered. */
export const PastContext = createContext(false);

const TICK_MS = 250;
const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;
let ticks = 0;

/** One timer serves every listener, so a tick is one render. */
function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  timer ??= setInterval(() => {
    ticks++;
    for (const each of listeners) each();
  }, TICK_MS);
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
}

const never = (): (() => void) => () => undefined;

/** The present, or the moment that a replay shows. While `ticking`, the caller re-renders as time passes. */
export function useNow(ticking: boolean): number {
  const past = use(PastContext);
  const { state } = useStore();
  const live = ticking && !past;
  useSyncExternalStore(live ? subscribe : never, () => (live ? ticks : 0));
  return past ? state.updatedAt : Math.max(Date.now(), state.updatedAt);
}
