import { clsx } from "clsx";
import { type ReactNode, use, useState } from "react";
import { CopyButton } from "@/components/ui/copy-button.tsx";
import { formatTime } from "@/components/ui/format.ts";
import { FileIcon } from "./file-list.tsx";
import { PanesContext } from "./panes.ts";

const FOLDED_LENGTH = 1200;
const FOLDED_FILES = 6;
const CHIP =
  "flex h-6.5 max-w-48 items-center gap-1.5 rounded-md border bg-raised px-2 text-xs enabled:cursor-pointer enabled:hover:bg-hover";

/** With no `at`, it is still on its way. */
type UserMessageProps = { text: string; files?: string[]; at?: number };

export function UserMessage({ text, files = [], at }: UserMessageProps): ReactNode {
  const panes = use(PanesContext);
  const [unfolded, setUnfolded] = useState(false);
  const folded = !unfolded && text.length > FOLDED_LENGTH;
  const shown = unfolded || files.length <= FOLDED_FILES + 1 ? files : files.slice(0, FOLDED_FILES);
  return (
    <article aria-label="Your message" aria-busy={!at} className="group/message mt-3 flex flex-col items-end gap-1.5">
      <div className="flex max-w-full items-start gap-1">
        <CopyButton
          text={text}
          label="Copy message"
          className="mt-1.5 opacity-0 group-hover/message:opacity-100 focus-visible:opacity-100"
        />
        <div
          title={at ? formatTime(at) : undefined}
          className={clsx(
            "min-w-0 rounded-xl bg-hover px-3.5 py-2 text-base whitespace-pre-wrap wrap-anywhere",
            !at && "text-muted",
          )}
        >
          {folded ? `${text.slice(0, FOLDED_LENGTH / 2)}… ` : text}
          {folded && (
            <button type="button" className="link cursor-pointer text-sm" onClick={() => setUnfolded(true)}>
              Show all
            </button>
          )}
        </div>
      </div>
      {files.length > 0 && (
        <div className="flex flex-wrap justify-end gap-1">
          {shown.map((path) => (
            <button key={path} type="button" disabled={!at} className={CHIP} onClick={() => panes?.showFile(path)}>
              <FileIcon path={path} className="size-3.5 text-faint" />
              <span className="truncate">{path}</span>
            </button>
          ))}
          {shown.length < files.length && (
            <button type="button" className={CHIP} onClick={() => setUnfolded(true)}>
              {files.length - shown.length} more
            </button>
          )}
        </div>
      )}
    </article>
  );
}
