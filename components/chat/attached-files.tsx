import { X } from "lucide-react";
import type { ReactNode } from "react";
import { FileIcon } from "./file-list.tsx";

export function AttachedFiles({ files, onRemove }: { files: File[]; onRemove: (file: File) => void }): ReactNode {
  return (
    <ul aria-label="Attached files" className="flex max-h-28 flex-wrap gap-1 overflow-y-auto px-2.5 pt-2.5">
      {files.map((file) => (
        <li
          key={file.name}
          className="flex h-6.5 max-w-52 items-center gap-1.5 rounded-md border bg-sunken pl-2 text-xs"
        >
          <FileIcon path={file.name} className="size-3.5 text-faint" />
          <span className="truncate">{file.name}</span>
          <button
            type="button"
            aria-label={`Remove ${file.name}`}
            className="-ml-1 grid size-6 shrink-0 cursor-pointer place-items-center rounded text-faint hover:text-ink"
            onClick={() => onRemove(file)}
          >
            <X className="size-3" />
          </button>
        </li>
      ))}
    </ul>
  );
}
