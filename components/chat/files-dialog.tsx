import { Download, Files } from "lucide-react";
import type { ReactNode } from "react";
import { useConversationValue, useStore } from "@/components/live/conversation.ts";
import { Button } from "@/components/ui/button.tsx";
import { Dialog } from "@/components/ui/dialog.tsx";
import { EmptyState } from "@/components/ui/empty-state.tsx";
import { Select } from "@/components/ui/select.tsx";
import { titleOf } from "@/lib/board/board.ts";
import type { StoredFile } from "@/lib/journal/records.ts";
import { FileList } from "./file-list.tsx";
import { FilePreview, fileUrl } from "./file-preview.tsx";
import { usePanes } from "./panes.ts";

/** With no path, the first file. With no version, the newest. */
export type FileChoice = { path?: string; version?: number };

type FilesDialogProps = { choice: FileChoice; onChoose: (choice: FileChoice) => void; onClose: () => void };

const groups = [
  { source: "deliverable", label: "Deliverables" },
  { source: "attachment", label: "Attachments" },
] as const;

export function FilesDialog({ choice, onChoose, onClose }: FilesDialogProps): ReactNode {
  const { state } = useStore();
  useConversationValue(({ files }) => [...files.values()].flat().length);
  const newest = [...state.files.values()].flatMap((versions) => versions.slice(-1));
  const path = choice.path ?? (newest.findLast(({ source }) => source === "deliverable") ?? newest[0])?.path;
  const versions = state.files.get(path ?? "") ?? [];
  const file = versions.find(({ version }) => version === choice.version) ?? versions.at(-1);
  return (
    <Dialog open onOpenChange={onClose} title="Files" size={file ? "lg" : "sm"}>
      {file ? (
        <div className="-mx-5 -mb-5 flex h-[70dvh] border-t max-md:flex-col">
          <div className="shrink-0 overflow-y-auto p-2 max-md:max-h-36 max-md:border-b md:w-64 md:border-r">
            {groups.map(({ source, label }) => {
              const files = newest.filter((other) => other.source === source);
              if (files.length === 0) return null;
              return (
                <div key={source} className="mb-2">
                  <h3 className="px-2 py-1.5 text-xs text-faint">{label}</h3>
                  <FileList label={label} files={files} current={path} onChoose={({ path }) => onChoose({ path })} />
                </div>
              );
            })}
          </div>
          <div className="flex min-h-0 min-w-0 flex-1 flex-col">
            <div className="flex h-11 shrink-0 items-center gap-2 border-b pr-3 pl-5">
              <h3 className="truncate font-medium">{file.path}</h3>
              <WrittenBy file={file} onLeave={onClose} />
              <span className="flex-1" />
              {versions.length > 1 && (
                <Select
                  quiet
                  aria-label="Version"
                  className="shrink-0"
                  value={String(file.version)}
                  onChange={(version) => onChoose({ path, version: Number(version) })}
                  options={versions
                    .toReversed()
                    .map(({ version }) => ({ value: String(version), label: `Version ${version}` }))}
                />
              )}
              <Button asChild size="sm">
                <a href={fileUrl(state.id, file)} download={file.path.split("/").at(-1)}>
                  <Download /> Download
                </a>
              </Button>
            </div>
            <section
              key={file.blobId}
              aria-label="Preview"
              // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
              tabIndex={0}
              className="flex-1 overflow-y-auto p-5 text-base -outline-offset-2"
            >
              <FilePreview file={file} />
            </section>
          </div>
        </div>
      ) : (
        <EmptyState icon={<Files />} title="No files yet">
          What you attach and what the team writes is kept here, with every version.
        </EmptyState>
      )}
    </Dialog>
  );
}

function WrittenBy({ file, onLeave }: { file: StoredFile; onLeave: () => void }): ReactNode {
  const { showBoard } = usePanes();
  const board = useStore().state.boards.get(file.task?.boardId ?? "");
  const task = board?.tasks.get(file.task?.taskId ?? "");
  if (!board || !task) return null;
  return (
    <button
      type="button"
      className="max-w-60 cursor-pointer truncate text-xs text-faint hover:text-ink hover:underline max-sm:hidden"
      onClick={() => {
        onLeave();
        showBoard({ board: board.id, task: task.id });
      }}
    >
      from {titleOf(task)}
    </button>
  );
}
