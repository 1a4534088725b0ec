import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button.tsx";
import { formatDuration } from "@/components/ui/format.ts";
import { IconButton } from "@/components/ui/icon-button.tsx";
import type { Past, Replay } from "./use-replay.ts";

export function ReplayBar({ past, seek, playOrPause, toggle }: Replay & { past: Past }): ReactNode {
  const { store, stops, at, playing } = past;
  const began = store.events[(stops[0] ?? 1) - 1]?.at ?? 0;
  const elapsed = formatDuration(store.state.updatedAt - began);
  return (
    <section aria-label="Replay" className="flex h-11 shrink-0 items-center gap-3 border-t bg-accent-soft pr-3 pl-2">
      <IconButton label={playing ? "Pause" : "Play"} onClick={playOrPause}>
        {playing ? <Pause className="size-3.5 fill-current" /> : <Play className="size-3.5 fill-current" />}
      </IconButton>
      <input
        type="range"
        aria-label="Moment"
        aria-valuetext={`Change ${at + 1} of ${stops.length}, after ${elapsed}`}
        min={0}
        max={stops.length - 1}
        value={at}
        onChange={({ target }) => seek(target.valueAsNumber)}
        className="min-w-0 flex-1 cursor-pointer accent-accent"
      />
      <span className="w-14 shrink-0 text-right text-xs text-muted tabular-nums">+{elapsed}</span>
      <Button size="sm" onClick={toggle}>
        Back to live
      </Button>
    </section>
  );
}
