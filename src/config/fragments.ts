// The named parts that a rule's pattern may use. docs/rules.md describes them.

const MARK = String.raw`[ \t"'\x60\])*|:=>?]`;
/** After a comma and a space stands the next name of a list, unless it is quoted. */
const BY_MARKS = String.raw`${MARK}+|,|${MARK}*,\s*["']`;
/** Numbered lines and diffs are what an agent reads. */
const MARGIN = String.raw`(?:(?:\d+[\t:→]|[+-])\s*)?`;
/** As in Kubernetes and ECS, Terraform, a typed constant, a sentence and `gh secret set`. */
const WORD = '(?i:value|default|&?str(?:ing)?|is|--body)';
const BY_WORD = String.raw`${MARK}*[,{]?\s*${MARGIN}"?${WORD}${MARK}+`;

const NAME = String.raw`[^\s:/?#@<>\[,|]`;
/** It may be a mail address, but `git@host:owner/repo@tag` has no password. */
const USER = `(?:(?:${NAME}{4,}|[a-fh-z]${NAME}{0,2})@)?${NAME}*`;
/** With its escapes resolved, a password can hold a slash. It is taken for one only where no host comes before it. */
const PASSWORD = String.raw`(?:([^\s/]{3,})@[\w\[/]|(/?[^\s@/][^\s@]{6,}[^\s@/])@[\w\[])`;

/** A plain word for a server on the same machine, or in a compose file. The empty group leaves no value. */
const LOCAL_DEFAULT = String.raw`()[a-z_]{3,12}@(?:127\.0\.0\.1|[a-z][a-z_-]*)[:/]`;

/** One long part, perhaps among a version, an id and a signature. */
const TOKEN = String.raw`(?:[\w-]{1,20}[.|:]){0,2}[\w+/-]{20,}(?:[.:~][\w+/-]{15,}){0,4}={0,2}`;

const FRAGMENTS = {
  '{{login}}': `://${USER}:(?:${LOCAL_DEFAULT}|${PASSWORD})`,
  '{{assigned}}': String.raw`(?:${BY_MARKS}|${BY_WORD}|</key>\s*<string>)`,
  '{{gap}}': String.raw`(?:\s+${MARGIN})`,
  '{{token}}': String.raw`(${TOKEN})(?-i:[\0- "'\x60,;|<&)}\]*\x{80}-\x{10ffff}]|\.\s|$)`,
};

export function withFragments(pattern: string): string {
  return Object.entries(FRAGMENTS).reduce((text, [name, source]) => text.replaceAll(name, () => source), pattern);
}
