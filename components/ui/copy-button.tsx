"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./icon-button.tsx";
import { toastError } from "./toast.tsx";

type CopyButtonProps = { text: string | (() => string); label?: string; className?: string };

export function CopyButton({ text, label = "Copy", className }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(typeof text === "string" ? text : text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toastError("The browser did not allow copying. It needs HTTPS or localhost, and clipboard permission.");
    }
  }
  return (
    <IconButton label={copied ? "Copied" : label} className={className} onClick={copy}>
      {copied ? <Check className="size-3.5 text-success" /> : <Copy className="size-3.5" />}
    </IconButton>
  );
}
