import { useMutation } from "@tanstack/react-query";
import { clsx } from "clsx";
import { FileText } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { PageHeader } from "@/components/ui/page-header.tsx";
import { Segmented } from "@/components/ui/segmented.tsx";
import { toastError } from "@/components/ui/toast.tsx";
import { nameOf } from "../links.ts";
import { Breadcrumb } from "./closed-editor.tsx";
import { ConflictDialog } from "./conflict-dialog.tsx";
import { EditorMenu } from "./editor-menu.tsx";
import { FindingsContext } from "./form-parts.tsx";
import { SaveBar } from "./save-bar.tsx";
import { SourceLines } from "./source-lines.tsx";
import { TextEditor } from "./text-editor.tsx";
import type { Editor } from "./use-editor.ts";
import { useSave } from "./use-save.ts";

type EditorFrameProps = {
  editor: Editor;
  isOwner: boolean;
  /** Whether the form shows a finding for this field itself. The rest are listed above it. */
  shows?: (field: string) => boolean;
  actions?: ReactNode;
  /** What deleting would affect. */
  consequences?: ReactNode;
  /** Above both the form and the text. */
  lead?: ReactNode;
  /** The form. Without one there is only text. */
  children?: ReactNode;
};

const views = [
  { value: "form", label: "Form" },
  { value: "text", label: "Text" },
] as const;

/** What every editor shares: form or text, the preview, saving, conflicts and deleting. */
export function EditorFrame({
  editor,
  isOwner,
  shows,
  actions,
  consequences,
  lead,
  children,
}: EditorFrameProps): ReactNode {
  const { opening, edits, preview } = editor;
  const { target, form, base } = edits;
  const readOnly = !isOwner && target.kind !== "private";
  const saving = useSave(editor, readOnly);
  const view = useMutation({ mutationFn: () => switchView(editor), onError: toastError });

  const stillEmpty =
    opening.isNew && !saving.tried ? { name: !nameOf(target).split(".").at(-1), description: !form?.description } : {};
  const findings = editor.findings.filter(({ field = "" }) => !Reflect.get(stillEmpty, field));
  const elsewhere = findings.filter(({ field }) => !field || (field !== "name" && !shows?.(field)));
  const tools = (
    <>
      {shows && (
        <Segmented
          label="Edit as"
          options={views}
          value={form ? "form" : "text"}
          onChange={() => view.mutate()}
          className="mr-1"
        />
      )}
      {actions}
      {!readOnly && base.version && <EditorMenu editor={editor} consequences={consequences} />}
    </>
  );
  return (
    <FindingsContext value={findings}>
      <PageHeader title={<Breadcrumb opening={opening} />} actions={tools}>
        {target.kind === "private" && (
          <Badge tone="accent" className="max-sm:hidden">
            Private
          </Badge>
        )}
      </PageHeader>
      <div className="@container flex min-h-0 flex-1">
        <div className="relative min-w-0 flex-1 overflow-y-auto">
          <div
            className={clsx(
              "@container mx-auto flex flex-col gap-5 px-4 pt-5 pb-10 md:px-6",
              form ? "max-w-2xl" : "max-w-5xl",
            )}
          >
            {readOnly && (
              <Callout>
                Only the owner can change the workspace’s files.
                {"id" in target && " Fork this worker to make a private copy of your own."}
              </Callout>
            )}
            {editor.stale && (
              <Callout tone="warning">
                This file was changed elsewhere since you began. Saving will show both versions.
              </Callout>
            )}
            {editor.previewError && <Callout tone="danger">{editor.previewError.message}</Callout>}
            <fieldset
              disabled={readOnly && form !== undefined}
              className="flex min-w-0 flex-col gap-5 **:disabled:opacity-100 disabled:[&_.control]:bg-sunken disabled:[&_button]:pointer-events-none"
            >
              {lead}
              {form ? (
                <>
                  {elsewhere.map(({ severity, line, message, fix }) => (
                    <Callout key={`${line} ${message}`} tone={severity === "error" ? "danger" : "warning"}>
                      {line && `Line ${line}: `}
                      {message} <span className="text-muted">{fix}</span>
                    </Callout>
                  ))}
                  {children}
                </>
              ) : (
                <TextEditor
                  path={preview?.path}
                  source={edits.source}
                  readOnly={readOnly}
                  findings={findings.filter(({ line }) => line)}
                  onChange={(source) => editor.change({ source })}
                />
              )}
            </fieldset>
          </div>
        </div>
        {form && (
          <aside aria-label="Preview" className="hidden w-[44%] max-w-2xl flex-col border-l bg-sunken @4xl:flex">
            <p className="flex h-9 shrink-0 items-center gap-2 border-b px-3.5 font-mono text-xs text-muted">
              <FileText className="size-3.5 text-faint" />
              <span className="truncate">{preview?.path}</span>
            </p>
            <SourceLines
              label="The file as it will be saved"
              source={preview?.source ?? edits.source}
              before={base.source}
              findings={findings}
              className="min-h-0 flex-1"
            />
          </aside>
        )}
      </div>
      {!readOnly && <SaveBar editor={editor} saving={saving} findings={findings} />}
      {saving.mine !== undefined && (
        <ConflictDialog editor={editor} mine={saving.mine} onClose={saving.closeConflict} />
      )}
    </FindingsContext>
  );
}

async function switchView(editor: Editor): Promise<void> {
  const { form, untouched, source } = editor.edits;
  const asText = { form: undefined, untouched: undefined };
  if (form && JSON.stringify(form) === JSON.stringify(untouched)) return editor.change({ ...asText, source });
  const preview = await editor.previewNow();
  if (!preview.whole) throw new Error("Fix the marked fields first, or their edits would be lost.");
  if (!preview.form) throw new Error("The form cannot read this frontmatter. Mend it as text first.");
  editor.change(form ? { ...asText, source: preview.source } : { form: preview.form, untouched: preview.form });
}
