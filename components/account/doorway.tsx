import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Logo } from "@/components/ui/logo.tsx";

/** The frame of a page that needs no sign-in. */
export function Doorway({ title, note, children }: { title: string; note?: string; children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-104 flex-col gap-4 px-4 pt-[12dvh] pb-10">
      <div className="mb-2 flex flex-col items-center text-center">
        <Logo className="size-10" />
        <h1 className="mt-4 text-xl font-semibold tracking-tight">{title}</h1>
        {note && <p className="mt-1 text-pretty text-muted">{note}</p>}
      </div>
      {children}
    </main>
  );
}

export const DOOR_CARD = "rounded-xl border bg-surface p-5 shadow-card";

/** Posts a form's fields and, once they are accepted, loads the app afresh as the new user. */
export function useEnter(url: string): UseMutationResult<void, Error, HTMLFormElement | null> {
  return useMutation({
    async mutationFn(form) {
      const body = JSON.stringify(Object.fromEntries(new FormData(form ?? undefined)));
      // Not `postJson`: here a 401 is a wrong password, and the server's own words say so.
      const response = await fetch(url, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body,
      }).catch(() => {
        throw new Error("Cannot reach the Musterboard server. Check that it is running, then try again.");
      });
      if (!response.ok) {
        const { error = `The server answered ${response.status}.` } = await response.json().catch(() => ({}));
        throw new Error(error.replace(/^[a-z_]+: /, "").replace(/^(\w+): must/, "The $1 must"));
      }
      window.location.assign("/");
    },
  });
}
