// Cutting text into the words that search compares, whatever their case, accents and punctuation.

const LETTERS: Record<string, string> = { ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ð: "d", þ: "th", ß: "ss" };
const SPECIAL = new RegExp(`[${Object.keys(LETTERS).join("")}]`, "g");
/** Scripts that are written without spaces are compared sign by sign. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu;
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const QUOTED = /["“”„«»]([^"“”„«»]+)["“”„«»]/g;

/** A plural is cut to its singular, so that "pp-waves" finds "pp-wave". */
const singular = (word: string) => (word.length > 4 && /[^s]s$/.test(word) ? word.slice(0, -1) : word);

export function words(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
  const spaced = plain.replace(SPECIAL, (letter) => LETTERS[letter]).replace(UNSPACED, " $& ");
  return (spaced.match(WORD) ?? []).map(singular);
}

export const quotedPhrases = (query: string) => [...query.matchAll(QUOTED)].map((match) => match[1]);

/** A test of whether a text has the phrase's words side by side. */
export function holding(phrase: string): (text: string) => boolean {
  const wanted = ` ${words(phrase).join(" ")} `;
  return (text) => ` ${words(text).join(" ")} `.includes(wanted);
}
