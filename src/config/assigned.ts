// What `{{assigned}}` stands for in a pattern: the ways in which a name is given its value.

const MARK = String.raw`[ \t"'\x60\])*|:=>?]`;
/** After a comma and a space stands the next name of a list, unless it is quoted. */
const BY_MARKS = String.raw`${MARK}+|,|${MARK}*,\s*["']`;
/** Numbered lines and diffs are what an agent reads. */
const LINE_PREFIX = String.raw`(?:\d+[\t:→]|[+-])\s*`;
/** As in Kubernetes and ECS, Terraform, a typed constant, a sentence and `gh secret set`. */
const WORD = '(?i:value|default|&?str(?:ing)?|is|--body)';
const BY_WORD = String.raw`${MARK}*[,{]?\s*(?:${LINE_PREFIX})?"?${WORD}${MARK}+`;
const ASSIGNED = String.raw`(?:${BY_MARKS}|${BY_WORD}|</key>\s*<string>)`;

export const withAssigned = (pattern: string): string => pattern.replaceAll('{{assigned}}', () => ASSIGNED);
