"use client";

import { clsx } from "clsx";
import { catchError } from "next/error";
import { memo, type ReactNode, useEffect, useState } from "react";
import ReactMarkdown, { type Options } from "react-markdown";
import remarkGfm from "remark-gfm";
import { splitBlocks } from "./markdown-blocks.ts";
import { markdownElements } from "./markdown-elements.tsx";
import { nestsTooDeeply } from "./markdown-nesting.ts";

type Plugins = Options["rehypePlugins"];
const remarkPlugins = [remarkGfm];
let highlighter: Plugins;

type MarkdownProps = {
  text: string;
  /** The text is still growing, so only its last block is parsed again. */
  streaming?: boolean;
  className?: string;
};

/** Safe for a model's words: HTML shows as text, and nothing is fetched. It takes its text size from its parent. */
export const Markdown = memo(function Markdown({ text, streaming, className }: MarkdownProps): ReactNode {
  const blocks = streaming ? splitBlocks(text) : [text];
  return (
    <div className={clsx("markdown", className)}>
      {blocks.map((block, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: blocks are only ever appended.
        <Block key={index} text={block} settled={!streaming || index < blocks.length - 1} />
      ))}
    </div>
  );
});

const Block = memo(function Block({ text, settled }: { text: string; settled: boolean }): ReactNode {
  const plugins = useHighlighter(settled && /(```|~~~) ?\w/.test(text));
  if (nestsTooDeeply(text)) return plainText({ text });
  return (
    <OrPlainText text={text}>
      <ReactMarkdown remarkPlugins={remarkPlugins} rehypePlugins={plugins} components={markdownElements}>
        {text}
      </ReactMarkdown>
    </OrPlainText>
  );
});

const plainText = ({ text }: { text: string }): ReactNode => <p className="whitespace-pre-wrap">{text}</p>;

/** Nesting across many lines can still overflow the parser's stack, and one such reply must not take its conversation down. */
const OrPlainText = catchError(plainText);

function useHighlighter(wanted: boolean): Plugins {
  const [plugins, setPlugins] = useState(highlighter);
  useEffect(() => {
    if (!wanted || plugins) return;
    import("rehype-highlight").then(
      ({ default: rehypeHighlight }) => {
        // Made once, because making it registers every grammar.
        const transform = highlighter ? undefined : rehypeHighlight();
        highlighter ??= [() => transform];
        setPlugins(highlighter);
      },
      () => undefined, // Offline, code stays plain.
    );
  }, [wanted, plugins]);
  return wanted ? plugins : undefined;
}
