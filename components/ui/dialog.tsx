"use client";

import { clsx } from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { Button } from "./button.tsx";

const widths = { sm: "max-w-md", md: "max-w-xl", lg: "max-w-5xl" };

type DialogProps = {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  title: ReactNode;
  description?: ReactNode;
  size?: keyof typeof widths;
  /** Buttons, the main one last. */
  footer?: ReactNode;
  children?: ReactNode;
};

export function Dialog(props: DialogProps): ReactNode {
  const { open, onOpenChange, title, description, size = "md", footer, children } = props;
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <DialogPanel className={widths[size]} described={Boolean(description)}>
        <div className="px-5 pt-4 pr-12 pb-3">
          <Radix.Title className="text-base font-semibold wrap-anywhere">{title}</Radix.Title>
          {description && (
            <Radix.Description className="mt-0.5 text-muted wrap-anywhere">{description}</Radix.Description>
          )}
        </div>
        {children && <div className="min-h-0 overflow-y-auto px-5 pt-1 pb-5">{children}</div>}
        {footer && <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">{footer}</div>}
        <Radix.Close asChild>
          <Button variant="ghost" size="icon" aria-label="Close" className="absolute top-3.5 right-3.5">
            <X />
          </Button>
        </Radix.Close>
      </DialogPanel>
    </Radix.Root>
  );
}

type DialogPanelProps = { className: string; described?: boolean; children: ReactNode };

/** The scrim and the bare panel. Dialogs here have no Radix trigger, so it hands the focus back itself. */
export function DialogPanel({ className, described, children }: DialogPanelProps): ReactNode {
  const opener = useRef<Element>(null);
  return (
    <Radix.Portal>
      <Radix.Overlay className="fixed inset-0 z-50 bg-scrim" />
      <Radix.Content
        {...(described ? {} : { "aria-describedby": undefined })}
        onOpenAutoFocus={() => {
          opener.current = document.activeElement;
        }}
        onCloseAutoFocus={() => {
          if (opener.current instanceof HTMLElement && document.activeElement === document.body) opener.current.focus();
        }}
        className={clsx("floating fixed inset-x-3 top-[9dvh] mx-auto flex max-h-[82dvh] flex-col", className)}
      >
        {children}
      </Radix.Content>
    </Radix.Portal>
  );
}
