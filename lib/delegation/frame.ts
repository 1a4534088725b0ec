const CLOSING_TAG = /<\s*\/\s*(?=(?:result|answer|question|input|conversation|chat|message)(?![\w-]))/gi;

/**
 * Text that cannot close the frame in which a prompt quotes it, and so cannot go on in the engine's voice. In JSON,
 * `<\/` still means `</`.
 */
export function keepInFrame(text: string): string {
  return text.replace(CLOSING_TAG, "<\\/");
}
