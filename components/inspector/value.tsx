import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button.tsx";
import { Markdown } from "@/components/ui/markdown.tsx";
import { TaskStatusIcon } from "@/components/ui/task-status.tsx";
import { firstWords } from "@/lib/board/board.ts";
import type { PlacedTask } from "@/lib/journal/lookup.ts";
import { Fold, Loaded, Paged, Section, Verbatim } from "./parts.tsx";
import { readable, splitOf } from "./readable.ts";
import { useWhole } from "./reads.ts";

/** Text as Markdown, a split task's output as its summary over its pieces, and anything else as JSON. */
export function Value({ value }: { value: unknown }): ReactNode {
  if (value === undefined || value === "") return <p className="text-faint">Nothing.</p>;
  if (typeof value === "string") {
    return (
      <Paged length={value.length} page={12_000}>
        {(count) => <Markdown text={value.slice(0, count)} />}
      </Paged>
    );
  }
  const split = splitOf(value);
  if (!split) return <Verbatim text={readable(value)} />;
  return (
    <div>
      <Markdown text={split.summary} className="mb-2" />
      {split.pieces.map(({ taskId, goal, status, output }) => (
        <Fold
          key={taskId}
          summary={
            <>
              <TaskStatusIcon status={status} />
              <span className="truncate text-sm">{firstWords(goal, 120)}</span>
            </>
          }
        >
          <Value value={output} />
        </Fold>
      ))}
    </div>
  );
}

export function ValueSection(props: PlacedTask & { title: string; field: "input" | "output" }): ReactNode {
  const read = useWhole(props, props.field);
  const copy = read.data && <CopyButton label={`Copy ${props.field}`} text={() => readable(read.data?.value)} />;
  return (
    <Section title={props.title} action={copy}>
      <Loaded read={read}>{({ value }) => <Value value={value} />}</Loaded>
    </Section>
  );
}
