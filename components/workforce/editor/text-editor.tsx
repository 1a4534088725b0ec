import { clsx } from "clsx";
import { CircleAlert, TriangleAlert } from "lucide-react";
import { type ReactNode, useRef } from "react";
import type { Finding } from "@/lib/team/types.ts";

type TextEditorProps = {
  path?: string;
  source: string;
  findings: Finding[];
  readOnly: boolean;
  onChange: (source: string) => void;
};

/** The file as text. A copy behind the field numbers the lines, wrapped as they are, and tints those with a problem. */
export function TextEditor({ path, source, findings, readOnly, onChange }: TextEditorProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  // A textarea knows only line feeds, and a file keeps its own line endings.
  const ending = source.includes("\r\n") ? "\r\n" : "\n";
  const text = source.replaceAll("\r\n", "\n");
  const lines = text.split("\n");
  const severities = new Map(findings.toReversed().map(({ line, severity }) => [line, severity]));

  function goTo(line: number): void {
    const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
    field.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    field.current?.focus({ preventScroll: true });
    field.current?.parentElement?.children[line - 1]?.scrollIntoView({ block: "center" });
  }
  return (
    <div className="flex flex-col gap-3">
      {findings.length > 0 && (
        <ul aria-label="Problems" className="divide-y overflow-hidden rounded-lg border bg-raised shadow-card">
          {findings.map(({ severity, line = 1, message, fix }) => (
            <li key={`${line} ${message}`}>
              <button
                type="button"
                onClick={() => goTo(line)}
                className="flex w-full cursor-pointer gap-2.5 px-3 py-2 text-left -outline-offset-2 hover:bg-sunken"
              >
                {severity === "error" ? (
                  <CircleAlert aria-label="Error" className="mt-0.5 text-danger" />
                ) : (
                  <TriangleAlert aria-label="Warning" className="mt-0.5 text-warning" />
                )}
                <span className="min-w-0 flex-1 wrap-anywhere">
                  {message} <span className="text-muted">{fix}</span>
                </span>
                <span className="shrink-0 text-xs/5 text-faint">Line {line}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      <p className="-mb-1.5 h-4 truncate font-mono text-xs text-faint">{path}</p>
      <div className="relative min-h-80 rounded-lg border border-line-strong bg-raised py-2 font-mono text-xs/5 focus-within:border-accent pointer-coarse:text-[1rem]/6">
        {lines.map((line, index) => (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: a line is known by its number.
            key={index}
            aria-hidden
            data-line={index + 1}
            className={clsx(
              "relative min-h-lh pr-3 pl-12 whitespace-pre-wrap wrap-break-word before:absolute before:left-0 before:w-9 before:text-right before:text-faint before:content-[attr(data-line)]",
              {
                "bg-danger-soft": severities.get(index + 1) === "error",
                "bg-warning-soft": severities.get(index + 1) === "warning",
              },
            )}
          >
            <span className="invisible">{line}</span>
          </div>
        ))}
        <textarea
          ref={field}
          aria-label="File text"
          value={text}
          readOnly={readOnly}
          spellCheck={false}
          autoCapitalize="off"
          onChange={({ target }) => onChange(target.value.replaceAll("\n", ending))}
          className="absolute inset-0 size-full resize-none overflow-hidden py-2 pr-3 pl-12 outline-none"
        />
      </div>
    </div>
  );
}
