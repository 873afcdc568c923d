// Highlighting, indentation and completion for the rules language.
import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import {
  HighlightStyle,
  StreamLanguage,
  indentService,
  indentUnit,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const KEYWORDS = (
  "param state let def require win lose draw stuck move expect score again split turn if elif " +
  "else for in not and or return symmetry payoff wins loses draws loss grundy"
).split(" ");
const TRUTHS = ["true", "false", "True", "False"];
const TYPES = ["int", "bool", "str", "set", "list", "tuple", "bag"];
const NAME = /[\p{L}_][\p{L}\p{N}_]*/u;
const INDENT = 4;

const SNIPPETS: [label: string, detail: string, template: string][] = [
  ["move", "a kind of move", "move ${take}(${k} in ${1..3}) if ${k <= n}:\n\t${n -= k}"],
  ["state", "a part of the position", "state ${n}: ${int}"],
  ["param", "an input that stays fixed", "param ${k}: ${int}"],
  ["def", "a function", "def ${name}(${x}) = ${}"],
  ["expect", "a known answer", "expect ${n=3}: ${loss}"],
];

function completer(builtins: string[]) {
  const snippets = SNIPPETS.map(([label, detail, template]) =>
    snippetCompletion(template, { label, detail, type: "keyword" }),
  );
  const kinds = new Map<string, string>();
  for (const word of [...KEYWORDS, ...TRUTHS.slice(0, 2)]) kinds.set(word, "keyword");
  for (const word of builtins) kinds.set(word, "function");
  for (const word of TYPES) kinds.set(word, "type");
  return (context: CompletionContext): CompletionResult | null => {
    const word = context.matchBefore(NAME);
    const from = word?.from ?? context.pos;
    const inside = syntaxTree(context.state).resolveInner(context.pos, -1).name;
    if (["comment", "string", "number"].includes(inside)) return null;
    const code = context.state.doc.toString();
    const others = (code.slice(0, from) + code.slice(context.pos)).replace(/#.*/g, "");
    const names = new Set(others.match(new RegExp(NAME, "gu")));
    const typed = word?.text ?? "";
    const atMargin = context.state.doc.lineAt(from).from === from;
    const isWhole = !atMargin && (names.has(typed) || kinds.has(typed));
    // After one letter, or a whole word, a list would only be in the way.
    if (!context.explicit && (typed.length < 2 || isWhole)) return null;
    const options: Completion[] = atMargin ? [...snippets] : [];
    for (const label of new Set([...kinds.keys(), ...names])) {
      if (!atMargin || !snippets.some((snippet) => snippet.label === label))
        options.push({ label, type: kinds.get(label) ?? "variable" });
    }
    return { from, options };
  };
}

export function rulesLanguage(builtins: string[]): Extension {
  const language = StreamLanguage.define({
    token(stream) {
      if (stream.eatSpace()) return null;
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(/^"([^"\\]|\\.)*"?|^'([^'\\]|\\.)*'?/)) return "string";
      if (stream.match(/^\d\w*/)) return "number";
      if (!stream.match(new RegExp(`^${NAME.source}`, "u"))) {
        stream.next();
        return null;
      }
      const word = stream.current();
      if (TRUTHS.includes(word)) return "number";
      if (KEYWORDS.includes(word)) return "keyword";
      if (stream.peek() === "(") return "variableName.function";
      return TYPES.includes(word) ? "typeName" : null;
    },
    languageData: { commentTokens: { line: "#" }, autocomplete: completer(builtins) },
  });
  const indentation = indentService.of((context, position) => {
    const { text, from } = context.lineAt(
      Math.max(0, position - (context.simulatedBreak ? 0 : 1)),
      -1,
    );
    // An empty line ends a block.
    if (text.trim() === "") return 0;
    return context.lineIndent(from, -1) + (/:\s*$/.test(text.replace(/#.*/, "")) ? INDENT : 0);
  });
  const style = HighlightStyle.define([
    { tag: tags.comment, class: "code-comment" },
    { tag: tags.keyword, class: "code-keyword" },
    { tag: [tags.number, tags.string], class: "code-literal" },
    { tag: [tags.typeName, tags.function(tags.variableName)], class: "code-name" },
  ]);
  return [language, indentation, indentUnit.of(" ".repeat(INDENT)), syntaxHighlighting(style)];
}
