import { clsx } from "clsx";
import { ArrowUp, LoaderCircle, MessageSquare, Paperclip } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { useCommands } from "@/components/shell/commands.ts";
import { useViewer } from "@/components/shell/viewer.ts";
import { Callout } from "@/components/ui/callout.tsx";
import { IconButton } from "@/components/ui/icon-button.tsx";
import { Switch } from "@/components/ui/switch.tsx";
import { MAX_MESSAGE_LENGTH } from "@/lib/journal/action-schema.ts";
import { AttachedFiles } from "./attached-files.tsx";
import { addFiles, useFileDrop } from "./attachments.ts";
import type { Outgoing } from "./send-message.ts";
import { useSkillCompletion } from "./skill-completion.tsx";
import { type Draft, sendsOnEnter, useSavedText } from "./use-draft.ts";

type ComposerProps = {
  draft: Draft;
  worker: string | undefined;
  placeholder: string;
  /** On a new chat, the control that picks the worker. */
  picker?: ReactNode;
  /** Where the review switch stands until the user moves it. */
  reviewing?: boolean;
  onSend: (message: Outgoing, onUpload: (done: number) => void) => Promise<void>;
};

export function Composer({ draft, worker, placeholder, picker, reviewing = false, onSend }: ComposerProps): ReactNode {
  const { maxFileBytes } = useViewer();
  const reviewId = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const [files, setFiles] = useState<File[]>([]);
  const [switched, setSwitched] = useSavedText(`review:${draft.id}`);
  const review = switched ? switched === "on" : reviewing;
  const [sending, setSending] = useState<string>();
  const [error, setError] = useState<string>();
  const completion = useSkillCompletion(worker, draft, picker ? "below" : "above");
  const dragging = useFileDrop(attach);
  const ready = draft.text.trim() !== "" && sending === undefined;
  useCommands([{ label: "Write a message", Icon: MessageSquare, keys: "M", run: () => field.current?.focus() }]);
  useEffect(() => {
    if (window.matchMedia("(pointer: fine)").matches) field.current?.focus();
  }, []);

  function attach(added: File[], folders: string[] = []): void {
    const result = addFiles(files, added, maxFileBytes);
    setFiles(result.files);
    setError(result.refusal ?? (folders[0] && `${folders[0]} is a folder. Drop the files that are in it.`));
    field.current?.focus();
  }
  async function send(): Promise<void> {
    if (!ready) return;
    if (draft.text.length > MAX_MESSAGE_LENGTH) {
      setError(
        `A message can be ${MAX_MESSAGE_LENGTH.toLocaleString("en")} characters at most. Attach this one as a file.`,
      );
      return;
    }
    setError(undefined);
    setSending("");
    setFiles([]);
    const onUpload = (done: number): void => setSending(`Uploading ${done + 1} of ${files.length}…`);
    await draft
      .send({ files, review }, (message) => onSend(message, onUpload))
      .catch((failure: Error) => {
        setError(`Not sent. ${failure.message}`);
        setFiles((added) => addFiles(files, added, maxFileBytes).files);
      });
    setSending(undefined);
  }
  return (
    <div className="flex flex-col gap-2">
      {error && <Callout tone="danger">{error}</Callout>}
      <div
        className={clsx(
          "group/composer relative rounded-xl border bg-raised shadow-card transition-colors",
          dragging
            ? "border-dashed border-accent ring-4 ring-accent/15"
            : "border-line-strong has-[textarea:focus]:border-accent/70",
        )}
      >
        {completion.menu}
        {files.length > 0 && (
          <AttachedFiles files={files} onRemove={(file) => setFiles(files.filter((other) => other !== file))} />
        )}
        <textarea
          ref={field}
          aria-label="Message"
          placeholder={
            dragging ? "Drop to attach" : files.length > 0 ? "Say what to do with these files…" : placeholder
          }
          rows={1}
          value={draft.text}
          onChange={({ target }) => draft.setText(target.value)}
          onKeyDown={(event) => {
            if (completion.takesKey(event)) return;
            if (event.key === "Escape") event.currentTarget.blur();
            if (sendsOnEnter(event)) send();
          }}
          onPaste={(event) => {
            // Text copied from a document comes with a picture of itself, and the text is what was meant.
            if (event.clipboardData.files.length === 0 || event.clipboardData.types.includes("text/rtf")) return;
            event.preventDefault();
            attach([...event.clipboardData.files]);
          }}
          className={clsx(
            "block field-sizing-content max-h-[40dvh] w-full resize-none px-3.5 pt-3 pb-1 text-base outline-none",
            picker && "min-h-22",
          )}
          {...completion.field}
        />
        <div className="flex items-center gap-1 p-2">
          <input
            ref={chooser}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              attach([...(target.files ?? [])]);
              target.value = "";
            }}
          />
          <IconButton label="Attach files" onClick={() => chooser.current?.click()}>
            <Paperclip />
          </IconButton>
          {picker}
          <label
            htmlFor={reviewId}
            className="flex h-7 shrink-0 cursor-pointer items-center gap-2 rounded-md px-1.5 text-xs text-muted hover:bg-hover"
          >
            <Switch id={reviewId} checked={review} onCheckedChange={(on) => setSwitched(on ? "on" : "off")} />
            <span>
              Review <span className={clsx(picker && "max-sm:sr-only")}>the plan </span>first
            </span>
          </label>
          <span role="status" className="ml-auto truncate text-xs text-faint">
            {sending}
          </span>
          <IconButton
            label="Send"
            shortcut="Enter"
            variant="primary"
            className="disabled:bg-active disabled:text-faint disabled:opacity-100! disabled:shadow-none"
            disabled={!ready}
            onClick={send}
          >
            {sending === undefined ? <ArrowUp className="stroke-2" /> : <LoaderCircle className="animate-spin" />}
          </IconButton>
        </div>
      </div>
    </div>
  );
}
