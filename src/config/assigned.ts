// What `{{assigned}}` stands for in a pattern: the ways in which a name is given its value.

/** After a comma and a space stands the next name of a list, unless it is quoted. */
const MARK = String.raw`(?:[ \t"'\x60\])*|:=>?]|,\s*["'])`;
/** Numbered lines and diffs are what an agent reads. */
const NEXT_LINE = String.raw`\r?\n\s*(?:(?:\d+[\t:→]|[+-])\s*)?`;
/** As in Kubernetes and ECS, Terraform, a typed constant, a sentence and `gh secret set`. */
const WORD = '(?i:value|default|&?str(?:ing)?|is|--body)';
const ASSIGNED = String.raw`(?:${MARK}+|,|${MARK}*\{?(?:${NEXT_LINE})?${WORD}${MARK}+|</key>\s*<string>)`;

export const withAssigned = (pattern: string): string => pattern.replaceAll('{{assigned}}', () => ASSIGNED);
