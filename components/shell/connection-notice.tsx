import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { codeOf } from "@/components/live/api.ts";
import { useInbox } from "@/components/live/conversations.ts";
import { useConnection } from "@/components/live/stream.ts";

export function ConnectionNotice(): ReactNode {
  const lost = useConnection() === "reconnecting";
  const signedOut = codeOf(useInbox().error) === "http_401";
  return (
    <div role="status" className="pointer-events-none absolute inset-x-0 top-14 z-30 flex justify-center">
      {(lost || signedOut) && (
        <p className="floating pointer-events-auto flex items-center gap-2 rounded-full px-3 py-1.5 text-xs font-medium">
          {signedOut ? (
            <>
              You are signed out.
              <a href="/sign-in" className="link">
                Sign in
              </a>
            </>
          ) : (
            <>
              <LoaderCircle className="size-3.5 animate-spin text-warning" />
              Reconnecting…
            </>
          )}
        </p>
      )}
    </div>
  );
}
