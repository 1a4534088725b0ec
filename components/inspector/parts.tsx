import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { showTask } from "@/components/board/pick.ts";
import { StatusMark } from "@/components/board/task-parts.tsx";
import { useTask } from "@/components/live/conversation.ts";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { Skeleton } from "@/components/ui/skeleton.tsx";
import { titleOf } from "@/lib/board/board.ts";
import type { Read } from "./reads.ts";

export function Section(props: { title: string; action?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section aria-label={props.title} className="flex min-w-0 flex-col gap-1">
      <div className="flex h-6 items-center justify-between">
        <h4 className="text-xs font-medium text-faint">{props.title}</h4>
        {props.action}
      </div>
      {props.children}
    </section>
  );
}

/** Shows what was fetched, or that it is on its way, or why it did not come. */
export function Loaded<Data>({ read, children }: { read: Read<Data>; children: (data: Data) => ReactNode }): ReactNode {
  if (read.data !== undefined) return children(read.data);
  if (!read.error) return <Skeleton className="h-16" />;
  const retry = (
    <Button size="sm" onClick={() => read.refetch()}>
      Try again
    </Button>
  );
  return (
    <Callout tone="danger" action={retry}>
      {read.error.message}
    </Callout>
  );
}

/** A line that opens. What is inside is rendered only then. */
export function Fold({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="flex h-7 cursor-pointer list-none items-center gap-1.5 rounded text-xs text-muted hover:text-ink">
        <ChevronRight className={clsx("size-3 text-faint", open && "rotate-90")} />
        {summary}
      </summary>
      {open && <div className="mb-1 ml-1.5 flex flex-col gap-1.5 border-l pl-3">{children}</div>}
    </details>
  );
}

/** Renders the start of a long list or text, and more of it on request. */
export function Paged(props: { length: number; page: number; children: (count: number) => ReactNode }): ReactNode {
  const [count, setCount] = useState(props.page);
  return (
    <>
      {props.children(count)}
      {count < props.length && (
        <Button size="sm" className="self-start" onClick={() => setCount(count * 4)}>
          Show more
        </Button>
      )}
    </>
  );
}

export function Verbatim({ text }: { text: string }): ReactNode {
  return (
    <Paged length={text.length} page={30_000}>
      {(count) => (
        <pre className="rounded-md border bg-sunken px-2.5 py-2 text-xs/4.5 whitespace-pre-wrap wrap-anywhere">
          {text.slice(0, count)}
        </pre>
      )}
    </Paged>
  );
}

export function TaskLine({ boardId, taskId }: { boardId: string; taskId: string }): ReactNode {
  const { task } = useTask(boardId, taskId);
  if (!task) return null;
  return (
    <>
      <StatusMark boardId={boardId} taskId={task.id} />
      <span className="flex-1 truncate">{titleOf(task)}</span>
      <span className="max-w-1/3 truncate font-mono text-2xs text-faint">{task.id}</span>
    </>
  );
}

type TaskLinksProps = { boardId: string; ids: string[]; after?: (id: string) => ReactNode };

export function TaskLinks({ boardId, ids, after }: TaskLinksProps): ReactNode {
  return (
    <Paged length={ids.length} page={8}>
      {(count) => (
        <ul className="-mx-2">
          {ids.slice(0, count).map((id) => (
            <li key={id} className="flex items-center">
              <button
                type="button"
                onClick={() => showTask(boardId, id)}
                className="flex h-7 min-w-0 flex-1 cursor-pointer items-center gap-2 rounded-md px-2 text-left -outline-offset-2 hover:bg-hover"
              >
                <TaskLine boardId={boardId} taskId={id} />
              </button>
              {after?.(id)}
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
