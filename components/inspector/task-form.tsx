import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button.tsx";
import { Callout } from "@/components/ui/callout.tsx";
import { Dialog } from "@/components/ui/dialog.tsx";
import { Field } from "@/components/ui/field.tsx";
import { Textarea } from "@/components/ui/input.tsx";

type TaskFormProps = {
  title: string;
  description: string;
  action: string;
  complete: boolean;
  /** The dialog closes once this resolves. A refusal shows in it, and what was typed stays. */
  onSubmit: () => Promise<void>;
  onClose: () => void;
  children: ReactNode;
};

export function TaskForm({ action, complete, onSubmit, onClose, children, ...dialog }: TaskFormProps): ReactNode {
  const id = useId();
  const { mutate, isPending, error } = useMutation({ mutationFn: onSubmit, onSuccess: onClose });
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={id} variant="primary" busy={isPending} disabled={!complete}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog open onOpenChange={onClose} footer={footer} {...dialog}>
      <form
        id={id}
        className="flex flex-col gap-4"
        onKeyDown={(event) =>
          event.key === "Enter" && (event.metaKey || event.ctrlKey) && event.currentTarget.requestSubmit()
        }
        onSubmit={(event) => {
          event.preventDefault();
          if (complete && !isPending) mutate();
        }}
      >
        {error && <Callout tone="danger">{error.message}</Callout>}
        {children}
      </form>
    </Dialog>
  );
}

type TextProps = { value: string; onChange: (text: string) => void };

export function GoalField({ value, onChange }: TextProps): ReactNode {
  return (
    <Field label="Goal">
      <Textarea className="max-h-60 min-h-20" value={value} onChange={({ target }) => onChange(target.value)} />
    </Field>
  );
}

/** An empty field is no input. */
export function parseInput(text: string): { input?: unknown; error?: string } {
  try {
    return text.trim() ? { input: JSON.parse(text) } : {};
  } catch (error) {
    return { error: `This is not valid JSON. ${(error as SyntaxError).message}` };
  }
}

export function InputField({ value, onChange }: TextProps): ReactNode {
  return (
    <Field label="Input" hint="As JSON. A tool takes it as its arguments." error={parseInput(value).error}>
      <Textarea
        spellCheck={false}
        className="max-h-60 min-h-20 font-mono text-xs"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}
