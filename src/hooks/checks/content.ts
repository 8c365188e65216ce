// Secrets and personal data in what is sent, read or written.
import path from 'node:path';
import { isEnvFile, learnVariables, parseEnvFile } from '../../config/secrets/variables.js';
import { PLACEHOLDER } from '../../policy/model/placeholder.js';
import { type Finding, KNOWN_SECRET } from '../../scan/types.js';
import type { SeenFile } from '../action.js';
import type { Hearing, Objection } from '../hearing.js';
import { findIn, objectTo } from './findings.js';

const SHORTEST_LIST = 10;
const LARGEST_ENV_FILE = 1 << 18;

const holdsVariables = ({ real }: SeenFile): boolean => isEnvFile(path.basename(real));

function checkPlaceholders(text: string, before = ''): Objection[] {
  const known = new Set(before.match(PLACEHOLDER));
  const placeholder = text.match(PLACEHOLDER)?.find((one) => !known.has(one));
  if (!placeholder) return [];
  return [
    {
      verdict: 'deny',
      rule: 'placeholder',
      reason:
        'it holds an OUTGATE_REDACTED placeholder that was not restored, which would take the place of the real value',
      advice: 'Leave that line as it is and edit around it, or use a variable.',
    },
  ];
}

export async function checkText(hearing: Hearing): Promise<Objection[]> {
  const { point, text, urls } = hearing.action;
  // The gate judges a URL, and knows that a presigned one may go to its issuer.
  const rest = urls.reduce((left, url) => left.replaceAll(JSON.stringify(url), '""'), text);
  const findings = await findIn(hearing, rest);
  if (point === 'prompt')
    return objectTo(hearing, findings, 'the prompt', 'Take it out, or name the variable or file that holds it.');
  const place = point === 'command' ? 'the command' : 'its input';
  return [
    ...objectTo(hearing, findings, place, 'Leave it out, or refer to a variable that holds it.'),
    ...(point === 'command' || hearing.action.tool.startsWith('mcp__') ? checkPlaceholders(text) : []),
  ];
}

/** For a .env file beyond the project, from which nothing was learned. */
function secretVariables({ scanner, isStandIn }: Hearing, content: Buffer): Finding[] {
  return parseEnvFile(content.toString('utf8', 0, LARGEST_ENV_FILE))
    .flatMap((variables) => learnVariables(variables, 'that file', true))
    .filter(({ value, unmarked }) => !isStandIn(value) && (!unmarked || scanner.ruleMatches(value).length > 0))
    .map(({ value, label }) => ({
      rule: KNOWN_SECRET,
      name: scanner.mask(label),
      kind: 'secret',
      start: 0,
      end: 0,
      path: [],
      encodings: [],
      mask: '***',
      fingerprint: scanner.fingerprint(value),
    }));
}

async function checkRead(hearing: Hearing, file: SeenFile, content: Buffer): Promise<Objection[]> {
  const { scanner, isOwn } = hearing;
  const findings = await findIn(hearing, content, file.path);
  const name = scanner.mask(file.path);
  // A key that is not the user's is mostly a test's, and a stand-in is there to be read.
  const owned = findings.filter(({ known, fingerprint }) => known && isOwn(fingerprint));
  const secrets = owned.length === 0 && holdsVariables(file) ? secretVariables(hearing, content) : owned;
  const personal = findings.filter(({ kind, sample }) => kind === 'personal' && !sample);
  const isList =
    new Set(personal.map(({ fingerprint }) => fingerprint)).size >= SHORTEST_LIST ||
    personal.some(({ rule }) => scanner.rule(rule)?.list);
  return [
    ...objectTo(
      hearing,
      secrets,
      name,
      'Use the values through their variables; a file like .env.example has the names.',
    ),
    ...objectTo(hearing, isList ? personal : [], name, 'Work with made-up records, or ask the user for the columns.'),
  ];
}

async function checkWrite(hearing: Hearing, file: SeenFile, written: string): Promise<Objection[]> {
  const { content = Buffer.alloc(0) } = file;
  // A .env file is where a credential belongs.
  const found = holdsVariables(file)
    ? []
    : (await findIn(hearing, written, file.path)).filter(({ kind }) => kind === 'secret');
  const before = new Set(
    found.length > 0 ? (await findIn(hearing, content, file.path)).map((one) => one.fingerprint) : [],
  );
  return [
    ...checkPlaceholders(written, content.toString()),
    ...objectTo(
      hearing,
      found.filter(({ fingerprint }) => !before.has(fingerprint)),
      `the new ${hearing.scanner.mask(file.path)}`,
      'Read it from an environment variable instead.',
    ),
  ];
}

export async function checkFiles(hearing: Hearing): Promise<Objection[]> {
  for (const file of hearing.action.files) {
    const objections =
      file.written !== undefined
        ? await checkWrite(hearing, file, file.written)
        : file.content
          ? await checkRead(hearing, file, file.content)
          : [];
    if (objections.length > 0) return objections;
  }
  return [];
}
