// How often real files that nobody here wrote are stopped.
//   node test/bench/false-positives.js [FOLDER...]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { builtIn } from '../../dist/config/built-in.js';
import { packageFile } from '../../dist/package-files.js';
import { scanPaths } from '../../dist/scan/files.js';
import { Scanner } from '../../dist/scan/scanner.js';

const LARGEST_FILE = 2 * 1024 * 1024;
const TARGET = 2000;

// Model-labelled: the findings that have the full form of what their rule is for, if only made for a test or a
// manual. No scanner could tell them from live ones. All others count as wrong.
const REAL = [
  { rule: 'private-key', file: /test|fixture|certdata|examples|\.(?:pem|key)$/i, why: 'a private key' },
  { rule: 'bare-private-key', file: /test|fixture|examples/i, why: 'a private key' },
  { rule: 'jwk-private-key', file: /test|fixture|jose|jwks-private/i, why: 'a private key' },
  { rule: 'key-store', file: /\.(?:p12|pfx)$|keystore/, why: 'a key store with a private key' },
  { rule: 'binary-private-key', file: /\/openssl$/, why: 'the keys that "openssl speed" uses' },
  { rule: 'jwt', file: /jwt|jose/, why: 'a signed token in a JWT library' },
  { rule: 'seed-phrase', file: /bip39/, why: 'a valid phrase in a BIP-39 library' },
  { rule: 'aws-access-key-id', file: /awscli\/examples|secretlint/, why: 'a well-formed key id' },
  {
    rule: 'assigned-password',
    file: /(?:examples|botocore\/data)\/iam\/|node-forge\/README/,
    why: 'a random password',
  },
  { rule: 'payment-card', file: /credit.card/, why: 'valid card numbers in tests of card numbers' },
  { rule: 'iban', file: /iban/, why: 'valid IBANs in tests of IBANs' },
  { rule: 'google-api-key', file: /google-cloud-sdk/, why: 'an API key that the SDK ships' },
  { rule: 'assigned-password', file: /google-cloud-sdk.*\/auth\/utils?\.py$/, why: "the SDK's OAuth client secret" },
];

function outputLines(command, ...args) {
  try {
    return execFileSync(command, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] }).split('\n');
  } catch {
    return [];
  }
}

function installedSoftware() {
  return [
    '/usr/include',
    '/usr/share/doc',
    ...outputLines('python3', '-c', 'import sysconfig; print(sysconfig.get_path("stdlib"))'),
    ...outputLines('perl', '-MConfig', '-le', 'print for @Config{qw(privlib archlib vendorlib)}'),
    ...outputLines('npm', 'root', '--global'),
    packageFile('node_modules'),
  ].filter((folder) => fs.existsSync(folder));
}

/** Python's byte code repeats its source, and would count each file twice. */
function* filesUnder(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== '.git') yield* filesUnder(file);
    else if (entry.isFile() && !file.endsWith('.pyc') && fs.statSync(file).size < LARGEST_FILE) yield file;
  }
}

function judge(file, findings) {
  const labelOf = (finding) =>
    REAL.find((label) => label.rule === finding.rule && label.file.test([file, ...finding.path].join('/')));
  const real = findings.map(labelOf).find(Boolean);
  if (real) return { verdict: 'real', note: real.why };
  if (findings.every(({ sample }) => sample)) return { verdict: 'sample' };
  const unreadable = findings.find(({ kind }) => kind === 'uninspectable');
  return unreadable ? { verdict: 'uninspectable', note: unreadable.name } : { verdict: 'wrong' };
}

async function measure(scanner, files) {
  const counts = { scanned: 0, real: 0, sample: 0, uninspectable: 0, wrong: 0 };
  for await (const { file, findings } of scanPaths(scanner, files)) {
    if (!findings) continue;
    counts.scanned++;
    if (findings.length === 0) continue;
    const { verdict, note } = judge(file, findings);
    counts[verdict]++;
    const rules = [...new Set(findings.map(({ rule }) => rule))].join(', ');
    console.log(`  ${verdict.padEnd(13)} ${file}: ${rules}${note ? ` (${note})` : ''}`);
  }
  return counts;
}

function report({ scanned, real, sample, uninspectable, wrong }) {
  const line = (name, count) =>
    console.log(`  ${name.padEnd(44)} ${count}${count ? ` (1 in ${Math.round(scanned / count)})` : ''}`);
  console.log(`\n${scanned} files scanned`);
  line('stopped', real + sample + uninspectable + wrong);
  line('  for a well-formed secret (model-labelled)', real);
  line("  for a vendor's sample, which counts as real", sample);
  line('stopped wrongly', uninspectable + wrong);
  line('  as uninspectable', uninspectable);
  line('  by a rule', wrong);
  console.log(`  target of 1 in ${TARGET}: ${(uninspectable + wrong) * TARGET <= scanned ? 'met' : 'missed'}`);
}

const named = process.argv.slice(2);
const folders = (named.length > 0 ? named : installedSoftware()).map((folder) => fs.realpathSync(folder));
const files = [...new Set(folders.flatMap((folder) => [...filesUnder(folder)]))];
console.log(`Files under ${LARGEST_FILE / 2 ** 20} MiB in:\n  ${folders.join('\n  ')}`);

const scanner = new Scanner({ rules: builtIn().rules });
report(await measure(scanner, files));
