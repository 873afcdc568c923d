// The word at which a list of numbers goes wrong.
import { parseInteger } from "./exact";

export interface Typo {
  from: number;
  to: number;
  /** Counted from 1. */
  item: number;
}

/** Undefined unless the text is mostly plain numbers: in an expression, any word may be right. */
export function findTypo(text: string, type: string): Typo | undefined {
  if (/str|bool/.test(type) || type === "int" || /\bfor\b|\w\(/.test(text)) return undefined;
  const start = text.indexOf("=") + 1;
  const words = [...text.slice(start).matchAll(/[^\s,;|()[\]{}]+/g)];
  const isWrong = ([word]: RegExpMatchArray) =>
    !/^([-+*]+|\d+)$/.test(word) && word.split("..").some((end) => parseInteger(end) === undefined);
  const wrong = words.filter(isWrong);
  const [first] = wrong;
  if (!first || wrong.length * 2 > words.length) return undefined;
  const from = start + first.index;
  return { from, to: from + first[0].length, item: words.indexOf(first) + 1 };
}
