/** `1,500.25` or `$5`. Nothing for any other text: `2,5` means different sums in different countries. */
export function readAmount(typed: string): number | undefined {
  const text = typed.trim().replace(/^\$\s*/, "");
  return /^(?:[1-9]\d{0,2}(?:,\d{3})+|\d+|(?=\.))(?:\.\d+)?$/.test(text) ? Number(text.replaceAll(",", "")) : undefined;
}

export function dollars(usd: number): string {
  return usd > 0 && usd < 0.005 ? "< $0.01" : usd.toLocaleString("en", { style: "currency", currency: "USD" });
}
