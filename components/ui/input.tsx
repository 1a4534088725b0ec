"use client";

import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { useFieldControl } from "./field.tsx";

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input {...useFieldControl()} className={clsx("control h-8", className)} {...rest} />;
}

/** Grows with its text. Bound it with `min-h-*` and `max-h-*`. */
export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  const classes = clsx("control field-sizing-content py-1.5", className ?? "max-h-96 min-h-16");
  return <textarea {...useFieldControl()} className={classes} {...rest} />;
}
