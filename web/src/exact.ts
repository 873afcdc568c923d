// Integers of any size. JSON.parse alone would round those above 2^53.

/** A bigint only where a number may not be exact, so equal values are `===`. */
export type Int = number | bigint;

const LONG_DIGITS = /\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export function parseExact(json: string): unknown {
  if (!LONG_DIGITS.test(json)) return JSON.parse(json);
  const marked = json.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `{"#":"${token}"}` : token,
  );
  return JSON.parse(marked, (_key, value: unknown) =>
    typeof value === "object" && value !== null && "#" in value
      ? BigInt(value["#"] as string)
      : value,
  );
}

/** Such as "-12", "1_000", "1e18" or "10**18+5". Undefined for any other text. */
export function parseInteger(text: string): bigint | undefined {
  const plain = text.replace(/[\s_]/g, "");
  const match = /^(-?)(\d{1,19})(?:(\*\*|e)(\d{1,2}))?([+-]\d{1,19})?$/.exec(plain);
  if (!match) return undefined;
  const [, sign, digits = "", operator, exponent = "1", offset = "0"] = match;
  const power = BigInt(exponent);
  const size = operator === "e" ? BigInt(digits) * 10n ** power : BigInt(digits) ** power;
  return (sign ? -size : size) + BigInt(offset);
}

export function counted(count: Int, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 || count === 1n ? "" : "s"}`;
}
