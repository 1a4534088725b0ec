/** Cuts Markdown before each unindented line that follows a blank one, except inside a code fence. */
export function splitBlocks(text: string): string[] {
  const blocks: string[] = [];
  let block = "";
  let fence: string | undefined;
  for (const line of text.split("\n")) {
    if (!fence && block.endsWith("\n\n") && /^\S/.test(line)) {
      blocks.push(block);
      block = "";
    }
    block += `${line}\n`;
    const marker = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (!fence) fence = marker;
    else if (marker?.startsWith(fence) && line.trim() === marker) fence = undefined;
  }
  return [...blocks, block];
}
