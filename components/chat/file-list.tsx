import { clsx } from "clsx";
import { FileImage, FileSpreadsheet, FileText } from "lucide-react";
import type { ReactNode } from "react";
import { formatBytes } from "@/components/ui/format.ts";
import type { StoredFile } from "@/lib/journal/records.ts";

export function FileIcon({ path, className }: { path: string; className?: string }): ReactNode {
  const Icon = /\.(png|jpe?g|gif|webp)$/i.test(path)
    ? FileImage
    : /\.(csv|tsv|xlsx)$/i.test(path)
      ? FileSpreadsheet
      : FileText;
  return <Icon className={className} />;
}

type FileListProps = { label: string; files: StoredFile[]; current?: string; onChoose: (file: StoredFile) => void };

export function FileList({ label, files, current, onChoose }: FileListProps): ReactNode {
  return (
    <ul aria-label={label} className="flex flex-col gap-px">
      {files.map((file) => (
        <li key={`${file.version}/${file.path}`}>
          <button
            type="button"
            title={file.path}
            aria-current={file.path === current}
            onClick={() => onChoose(file)}
            className={clsx(
              "flex h-8 w-full cursor-pointer items-center gap-2 rounded-md px-2 text-left -outline-offset-2",
              file.path === current ? "bg-hover" : "hover:bg-sunken",
            )}
          >
            <FileIcon path={file.path} className="text-faint" />
            <span className="flex-1 truncate">{file.path}</span>
            <span className="shrink-0 text-xs text-faint">
              {file.version > 1 && `v${file.version} · `}
              {formatBytes(file.size)}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
