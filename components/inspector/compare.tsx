import { type ReactNode, useMemo, useState } from "react";
import { earlierRuns } from "@/components/board/boards.ts";
import { Callout } from "@/components/ui/callout.tsx";
import { Select } from "@/components/ui/select.tsx";
import { latestCopy, type Task } from "@/lib/board/board.ts";
import { isFinished } from "@/lib/board/status.ts";
import type { PlacedTask } from "@/lib/journal/lookup.ts";
import { Loaded, Section } from "./parts.tsx";
import { readable } from "./readable.ts";
import { useWhole } from "./reads.ts";
import { type Piece, sideBySide } from "./side-by-side.ts";

/** A re-run beside an earlier run. A superseded task is set beside the newest run. */
export function Compare({ board, task }: PlacedTask): ReactNode {
  const newest = latestCopy(board, task);
  const runs = earlierRuns(board, newest);
  const [picked, setPicked] = useState(task.id);
  const old = runs.find(({ id }) => id === picked) ?? runs.at(-1) ?? newest;
  const options = runs.map(({ id }, at) => ({ value: id, label: `Run ${at + 1} · ${id}` }));
  return (
    <div className="flex flex-col gap-3">
      <div className="grid grid-cols-2 items-center text-xs font-medium text-muted">
        <Select
          quiet
          aria-label="Earlier run"
          className="w-fit"
          value={old.id}
          onChange={setPicked}
          options={options}
        />
        <p className="truncate px-2.5">
          Run {runs.length + 1} · {newest.id}
        </p>
      </div>
      {old.goal !== newest.goal && (
        <Section title="Goal">
          <Differences before={old.goal} after={newest.goal} />
        </Section>
      )}
      {(old.input ?? newest.input) !== undefined && <Field title="Input" field="input" {...{ board, old, newest }} />}
      {isFinished(newest.status) ? (
        <Field title="Output" field="output" {...{ board, old, newest }} />
      ) : (
        <Callout>The outputs appear side by side once the new run has ended.</Callout>
      )}
    </div>
  );
}

type FieldProps = Pick<PlacedTask, "board"> & { title: string; field: "input" | "output"; old: Task; newest: Task };

function Field({ title, field, board, old, newest }: FieldProps): ReactNode {
  const before = useWhole({ board, task: old }, field);
  const after = useWhole({ board, task: newest }, field);
  const text = ({ error, status }: Task, value: unknown): string => {
    if (field === "input" || status === "completed") return readable(value);
    return `${error ? `Failed: ${error}` : "Cancelled"}\n\n${readable(value)}`.trim();
  };
  return (
    <Section title={title}>
      <Loaded read={before}>
        {(was) => (
          <Loaded read={after}>
            {(is) => <Differences before={text(old, was.value)} after={text(newest, is.value)} />}
          </Loaded>
        )}
      </Loaded>
    </Section>
  );
}

function Differences({ before, after }: { before: string; after: string }): ReactNode {
  const cells = useMemo(
    () =>
      sideBySide(before, after).flatMap((row, at) => [
        cell(`before ${at}`, row.before, "del", "border-r"),
        cell(`after ${at}`, row.after, "ins", ""),
      ]),
    [before, after],
  );
  return (
    <>
      {before === after && <p className="text-xs text-faint">The two are the same.</p>}
      <div className="grid grid-cols-2 rounded-md border py-2 text-xs/5 whitespace-pre-wrap wrap-anywhere">{cells}</div>
    </>
  );
}

const marks = {
  del: "rounded-xs bg-danger-soft text-danger decoration-danger/50",
  ins: "rounded-xs bg-success-soft text-success decoration-success/50 underline-offset-2",
};

function cell(key: string, pieces: Piece[], Mark: "del" | "ins", border: string): ReactNode {
  return (
    <p key={key} className={`px-2.5 ${border}`}>
      {pieces.map(({ text, changed }, at) =>
        changed ? (
          // biome-ignore lint/suspicious/noArrayIndexKey: the pieces are made anew together.
          <Mark key={at} className={marks[Mark]}>
            {text}
          </Mark>
        ) : (
          text
        ),
      )}
    </p>
  );
}
