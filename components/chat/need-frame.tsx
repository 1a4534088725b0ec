import type { ReactNode } from "react";
import { Button } from "@/components/ui/button.tsx";
import { Textarea } from "@/components/ui/input.tsx";
import type { Need } from "@/lib/journal/needs.ts";
import { needLooks } from "./need-looks.ts";
import { sendsOnEnter, useSavedText } from "./use-draft.ts";

type NeedFrameProps = { kind: Need["kind"]; title: ReactNode; aside?: ReactNode; children: ReactNode };

export function NeedFrame({ kind, title, aside, children }: NeedFrameProps): ReactNode {
  const { Icon, word } = needLooks[kind];
  return (
    <section
      aria-label={word}
      className="mt-1 animate-appear overflow-hidden rounded-lg border border-warning/35 bg-raised shadow-card"
    >
      <div className="flex items-start gap-2 bg-warning-soft px-3 py-2">
        <Icon className="mt-0.5 text-warning" />
        <div className="min-w-0">
          <h2 className="font-medium wrap-anywhere">{title}</h2>
          {aside}
        </div>
      </div>
      <div className="flex flex-col gap-2.5 p-3">{children}</div>
    </section>
  );
}

type ReplyFormProps = {
  /** Names the saved draft. */
  id: string;
  label: string;
  placeholder: string;
  action: string;
  variant: "primary" | "secondary";
  busy: boolean;
  /** The draft is forgotten once this resolves. */
  onSend: (text: string) => Promise<unknown>;
};

export function ReplyForm({ id, label, placeholder, action, variant, busy, onSend }: ReplyFormProps): ReactNode {
  const [text, setText] = useSavedText(id);
  function send(): void {
    // The action reports its own failure, and the text stays.
    if (text.trim() && !busy)
      onSend(text).then(
        () => setText(""),
        () => undefined,
      );
  }
  return (
    <div className="flex items-end gap-2">
      <Textarea
        aria-label={label}
        placeholder={placeholder}
        rows={1}
        className="max-h-48 resize-none py-1.25!"
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => sendsOnEnter(event) && send()}
      />
      <Button variant={variant} busy={busy} disabled={!text.trim()} onClick={send}>
        {action}
      </Button>
    </div>
  );
}
