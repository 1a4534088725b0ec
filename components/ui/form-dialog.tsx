import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId } from "react";
import { Button } from "./button.tsx";
import { Callout } from "./callout.tsx";
import { Dialog } from "./dialog.tsx";

type FormDialogProps = {
  title: string;
  description: string;
  action: string;
  complete: boolean;
  /** The dialog closes once this resolves. A refusal shows in it, and what was typed stays. */
  onSubmit: () => Promise<void>;
  onClose: () => void;
  children: ReactNode;
};

export function FormDialog({ action, complete, onSubmit, onClose, children, ...dialog }: FormDialogProps): ReactNode {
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
