type Frame = { id?: number; event: string; data: Record<string, unknown> };

export type EventStream = {
  /** Nothing once the server has ended the stream. */
  next(): Promise<Frame | undefined>;
  /** The frames up to and including the first that passes. */
  until(passes: (frame: Frame) => boolean): Promise<Frame[]>;
  close(): Promise<void>;
};

export async function readEvents(response: Response): Promise<EventStream> {
  if (!response.ok || !response.body) throw new Error(`The stream gave ${response.status}: ${await response.text()}`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let blocks: string[] = [];
  let partial = "";

  async function next(): Promise<Frame | undefined> {
    for (;;) {
      const block = blocks.shift();
      if (block === undefined) {
        const { value } = await reader.read();
        if (value === undefined) return undefined;
        blocks = (partial + value).split("\n\n");
        partial = blocks.pop() ?? "";
      } else if (!block.startsWith(":")) {
        const { id, event, data } = Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s)));
        return { id: id && Number(id), event, data: JSON.parse(data) };
      }
    }
  }

  return {
    next,
    async until(passes) {
      const frames: Frame[] = [];
      for (let frame = await next(); frame; frame = await next()) {
        frames.push(frame);
        if (passes(frame)) return frames;
      }
      throw new Error(`The stream ended after: ${frames.map((frame) => frame.event).join(", ")}`);
    },
    close: () => reader.cancel().catch(() => {}),
  };
}
