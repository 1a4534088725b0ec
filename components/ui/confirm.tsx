"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { toastError } from "./toast.tsx";

type ConfirmProps = {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  title: string;
  description: ReactNode;
  /** The verb on the button. */
  action: string;
  variant?: "danger" | "primary";
  /** The dialog closes once this resolves. If it rejects, the error shows and the dialog stays. */
  onConfirm: () => unknown;
  children?: ReactNode;
};

export function Confirm({ action, variant = "danger", onConfirm, ...dialog }: ConfirmProps): ReactNode {
  const close = (): void => dialog.onOpenChange(false);
  const confirm = useMutation({ mutationFn: async () => onConfirm(), onSuccess: close, onError: toastError });
  const footer = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant={variant} busy={confirm.isPending} onClick={() => confirm.mutate()}>
        {action}
      </Button>
    </>
  );
  return <Dialog size="sm" footer={footer} {...dialog} />;
}
