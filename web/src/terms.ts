// The solver words its advice for the command line. This words it for the page.

/** The options that the page has, as it names them. */
const CONTROLS: Record<string, string> = {
  grundy: "“Grundy values”",
  misere: "“Misère”",
  conjecture: "“Take a conjecture”",
  signature: "“Function”",
  input: "“Input”",
  output: "“Output”",
  words: "“Words”",
  cases: "“Cases”",
  "cases-to-end": "“Cases”",
  "lang cpp": "C++",
};

const OPTION = /(?<=^| )--(lang cpp|[a-z][a-z-]{2,})( TEMPLATE)?/g;
const FOREIGN = /(^| )--[a-z]{3}|'whowins (?!serve)|'(solve|quotient)'/;
const BEFORE_CLAUSE = /(?=; |, or |, and | or |, without |, try )/;

/** An example for a field is what goes in the field: no option, no `name=` and no shell's quotes. */
function plainExample(example: string, input?: string): string {
  const bare = example.replace(/--[a-z]+ (?:'([^']*)')?/g, "$1");
  const value = input && bare.startsWith(`${input}=`) ? bare.slice(input.length + 1) : bare;
  return value.replace(/^(['"])(.*)\1$/, "$2").replace(/"([\d|]+)" for rows/, "$1 for rows");
}

/** Advice that cannot be followed in the page is left out, so the result may be empty. */
export function inPageTerms(text: string, input?: string): string {
  const named = text
    .replace(/(?<=for example, ).*/, (example) => plainExample(example, input))
    .replace(OPTION, (option, name: string) => CONTROLS[name] ?? option)
    .replace(/leave (“Grundy values”) out/, "untick $1")
    .replace(/add (“Grundy values”|“Misère”)/, "tick $1");
  return named
    .split(BEFORE_CLAUSE)
    .filter((clause) => !FOREIGN.test(clause))
    .join("")
    .replace(/^(; |, or |, and | or |, )/, "");
}
