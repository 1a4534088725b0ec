"use client";

import { CircleAlert, CircleCheck, X } from "lucide-react";
import { Toast } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "./button.tsx";

type Note = { text: string; failed: boolean };
let show: ((note: Note) => void) | undefined;

export function toast(text: string): void {
  show?.({ text, failed: false });
}

export function toastError(error: unknown): void {
  show?.({ text: error instanceof Error ? error.message : String(error), failed: true });
}

export function Toaster(): ReactNode {
  const [notes, setNotes] = useState<Note[]>([]);
  useEffect(() => {
    show = (note) => setNotes((shown) => [...shown.filter(({ text }) => text !== note.text).slice(-2), note]);
  }, []);
  return (
    <Toast.Provider>
      {notes.map((note) => (
        <Toast.Root
          key={note.text}
          duration={note.failed ? 10_000 : 3000}
          onOpenChange={() => setNotes((shown) => shown.filter((other) => other !== note))}
          className="floating flex items-start gap-2.5 py-2.5 pr-1.5 pl-3"
        >
          {note.failed ? (
            <CircleAlert className="mt-0.5 text-danger" />
          ) : (
            <CircleCheck className="mt-0.5 text-success" />
          )}
          <Toast.Description className="min-w-0 flex-1 wrap-anywhere">{note.text}</Toast.Description>
          <Toast.Close asChild>
            <Button variant="ghost" size="icon" aria-label="Dismiss" className="-my-1">
              <X />
            </Button>
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport className="fixed right-3 bottom-3 z-60 flex w-88 max-w-[calc(100vw-1.5rem)] flex-col gap-2 outline-none" />
    </Toast.Provider>
  );
}
