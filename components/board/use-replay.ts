import { useEffect, useEffectEvent, useState } from "react";
import { useStore } from "@/components/live/conversation.ts";
import { ConversationStore } from "@/components/live/conversation-store.ts";
import type { JournalEvent } from "@/lib/journal/events.ts";

/** A replay takes about this long to play, or less when it has few stops. */
const PLAY_MS = 12_000;

/** `stops` are the event numbers that the slider rests on, and `at` is an index into them. */
export type Past = { store: ConversationStore; stops: number[]; at: number; playing: boolean };
export type Replay = { past?: Past; toggle: () => void; seek: (at: number) => void; playOrPause: () => void };

export function useReplay(boardId: string): Replay {
  const live = useStore();
  const [past, setPast] = useState<Past>();

  /** Going forward folds only the events between. Going back folds again from the start. */
  function show(stops: number[], at: number, playing: boolean): void {
    const cursor = stops[at] ?? live.state.cursor;
    const ahead = past && past.store.state.cursor <= cursor ? past.store : undefined;
    ahead?.apply([{ events: live.events.slice(ahead.state.cursor, cursor) }]);
    const store = ahead ?? new ConversationStore(live.state.id, live.events.slice(0, cursor));
    setPast({ store, stops, at, playing: playing && at < stops.length - 1 });
  }

  const count = past?.stops.length ?? 1;
  const pace = Math.min(450, Math.max(80, PLAY_MS / count));
  const advance = useEffectEvent(() => {
    if (past) show(past.stops, Math.min(count - 1, past.at + Math.max(1, Math.round((count * pace) / PLAY_MS))), true);
  });
  const playing = past?.playing;
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(advance, pace);
    return () => clearInterval(timer);
  }, [playing, pace]);

  return {
    past,
    toggle: () => (past ? setPast(undefined) : show(stopsOf(live.events, boardId), 0, true)),
    seek: (at) => past && show(past.stops, at, false),
    playOrPause: () => past && show(past.stops, past.at === count - 1 ? 0 : past.at, !past.playing),
  };
}

/** Every change of a task from this board's first to its last, which takes in the pieces of its split tasks. */
function stopsOf(events: readonly JournalEvent[], boardId: string): number[] {
  const changes = events.filter((event) => event.type === "task-change");
  const own = (event: (typeof changes)[number]): boolean => event.boardId === boardId;
  return changes.slice(changes.findIndex(own), changes.findLastIndex(own) + 1).map(({ seq }) => seq);
}
