import { clsx } from "clsx";
import { type CSSProperties, memo, type ReactNode, useMemo } from "react";
import { useBoard, useStore } from "@/components/live/conversation.ts";
import { formatDuration } from "@/components/ui/format.ts";
import { statusLooks } from "@/components/ui/task-status.tsx";
import type { Task } from "@/lib/board/board.ts";
import { useNow } from "./clock.ts";
import { History, type Span, ticksOf } from "./history.ts";
import { useMarks } from "./marks.ts";
import { Elapsed, StatusMark } from "./task-parts.tsx";
import { RowTitle, TaskRows } from "./task-rows.tsx";

const LABEL = "flex w-2/5 max-w-80 shrink-0 items-center gap-2";
const TRACK = "relative h-full min-w-0 flex-1";
const TIME = "w-11 shrink-0 text-right text-2xs text-faint tabular-nums";

export const TimelineView = memo(function TimelineView({ tasks }: { tasks: Task[] }): ReactNode {
  const { boardId } = useMarks();
  const { events } = useStore();
  const { board } = useBoard(boardId);
  const working = board !== undefined && board.running.size + board.counts.parked > 0;
  const now = useNow(working);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a replay has events of its own.
  const history = useMemo(() => new History(boardId), [boardId, events]);
  history.catchUp(events);
  if (!board) return null;

  const end = history.end(now, working);
  const length = Math.max(1, history.offset(end));
  const share = (offset: number): string => `${(100 * offset) / length}%`;
  const ticks = ticksOf(length);
  const grid: CSSProperties = {
    backgroundImage: "linear-gradient(to right, var(--color-line) 1px, transparent 1px)",
    backgroundSize: share(ticks[1] ?? length),
  };
  const header = (
    <>
      <span className={LABEL}>Task</span>
      <span className={TRACK}>
        {ticks.map((tick) => (
          <span key={tick} className="absolute inset-y-0 border-l pl-1 leading-7" style={{ left: share(tick) }}>
            {formatDuration(tick).replace(/\.0(?=s)| 00[sm]|(?<=^0)ms/, "")}
          </span>
        ))}
        {history.lulls.map(({ from, to }) => (
          <span
            key={from}
            title={`${formatDuration(to - from)} with nothing running is left out`}
            className="absolute bottom-0 -ml-1 size-2 rounded-t-full bg-warning"
            style={{ left: share(history.offset(from)) }}
          />
        ))}
      </span>
      <span className={TIME} />
    </>
  );
  function bar(span: Span, at: number): ReactNode {
    const to = span.to ?? end;
    const [left, right] = [history.offset(span.from), history.offset(to)];
    return (
      <span
        key={at}
        data-span={span.status}
        title={`${statusLooks[span.status].word} for ${formatDuration(to - span.from)}`}
        className={clsx("absolute top-1/2 -translate-y-1/2", looksOf(span))}
        style={{ left: share(left), width: share(right - left) }}
      />
    );
  }
  return (
    <TaskRows label="Timeline" tasks={tasks} rowHeight={30} header={header}>
      {(task) => (
        <>
          <span className={LABEL}>
            <StatusMark boardId={boardId} taskId={task.id} />
            <RowTitle board={board} task={task} />
          </span>
          <span className={TRACK} style={grid}>
            {history.spans.get(task.id)?.map(bar)}
          </span>
          <span className={TIME}>
            <Elapsed of={task} />
          </span>
        </>
      )}
    </TaskRows>
  );
});

/** A thick bar for running, in the colour of how it ended, and a thin line for any wait. */
function looksOf({ status, outcome }: Span): string {
  if (status === "pending") return "h-px bg-faint/70";
  if (status !== "in_progress") return `h-0.5 ${statusLooks[status].fill}`;
  return `h-3.5 min-w-0.75 rounded-[3px] opacity-85 ${statusLooks[!outcome || outcome === "parked" ? status : outcome].fill}`;
}
