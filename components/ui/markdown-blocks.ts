const SMOOTH_LENGTH = 2048;

/**
 * Cuts growing Markdown before each unindented line that follows a blank one, except inside a code fence. A long last
 * block, such as a table, advances in ever larger strides, because each advance parses it again.
 */
export function splitBlocks(text: string): string[] {
  const blocks: string[] = [];
  let block = "";
  let afterBlank = false;
  let fence: string | undefined;
  for (const line of text.split("\n")) {
    if (!fence && afterBlank && /^\S/.test(line)) {
      blocks.push(block);
      block = "";
    }
    block += `${line}\n`;
    afterBlank = line.trim() === "";
    const marker = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (!fence) fence = marker;
    else if (marker?.startsWith(fence) && line.trim() === marker) fence = undefined;
  }
  if (block.length <= SMOOTH_LENGTH) return [...blocks, block];
  const stride = 2 ** Math.floor(Math.log2(block.length / 16));
  const end = block.length - (block.length % stride);
  return [...blocks, block.slice(0, end)];
}
