import { format, isDateFormat } from "numfmt";

const DAYS_FROM_1900_TO_1904 = 1462;

/** Formats that a workbook names by number alone. 14 and 22 follow the reader's locale, so they are given as ISO. */
export const BUILT_IN_FORMATS: Record<string, string> = {
  1: "0",
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  9: "0%",
  10: "0.00%",
  11: "0.00E+00",
  12: "# ?/?",
  13: "# ??/??",
  14: "yyyy-mm-dd",
  15: "d-mmm-yy",
  16: "d-mmm",
  17: "mmm-yy",
  18: "h:mm AM/PM",
  19: "h:mm:ss AM/PM",
  20: "h:mm",
  21: "h:mm:ss",
  22: "yyyy-mm-dd h:mm",
  37: "#,##0;(#,##0)",
  38: "#,##0;(#,##0)",
  39: "#,##0.00;(#,##0.00)",
  40: "#,##0.00;(#,##0.00)",
  45: "mm:ss",
  46: "[h]:mm:ss",
  47: "mm:ss.0",
  48: "##0.0E+0",
  // The dates and times of East Asian editions.
  ...Object.fromEntries([27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58].map((id) => [id, "yyyy-mm-dd"])),
  ...Object.fromEntries([32, 33, 34, 35, 55, 56].map((id) => [id, "h:mm:ss"])),
};

/** `shown` is what a person sees in the cell. `stored` is for code: numbers unformatted, dates in ISO form. */
export type View = "shown" | "stored";

export function numberFormatter(pattern: string, view: View, from1904: boolean): (value: number) => string | number {
  // Spreadsheets keep 15 digits; the rest is binary noise.
  const plain = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (/^(general|@|)$/i.test(pattern)) return plain;
  const isDate = isDateFormat(pattern);
  if (view === "stored" && !isDate) return plain;
  const hasDay = isDate && /[dy]|mmm/i.test(pattern.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ""));
  const offset = hasDay && from1904 ? DAYS_FROM_1900_TO_1904 : 0;
  // 03/04/24 is a different day in London and in Boston, so a date of digits alone is always given as ISO.
  const asIso = hasDay && (view === "stored" || (!/mmm/i.test(pattern) && /d.*y|y.*d/i.test(pattern)));
  const showsTime = view === "stored" || /h/i.test(pattern);
  return (value) => {
    const iso = showsTime && !Number.isInteger(value) ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd";
    const text = format(asIso ? iso : pattern, value + offset, { throws: false, nbsp: false }).trim();
    return /^#+$/.test(text) ? plain(value) : text;
  };
}
