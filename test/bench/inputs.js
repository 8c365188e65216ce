// What the benchmarks scan and send. Source code comes from the installed packages, so nobody here wrote it.
import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { builtIn } from '../../dist/config/built-in.js';
import { fillTemplate } from '../../dist/config/templates.js';
import { packageFile } from '../../dist/package-files.js';

const MB = 1_000_000;

function installed(wanted) {
  const root = packageFile('node_modules');
  const names = fs
    .readdirSync(root, { recursive: true })
    .filter((name) => wanted.test(name) && !/test|secretlint|typescript\/lib/.test(name));
  const files = names.sort().map((name) => path.join(root, name));
  return files.filter((file) => fs.statSync(file).isFile()).map((file) => fs.readFileSync(file, 'utf8'));
}

const repeatTo = (text, size) => Buffer.alloc(size, text);
const isMinified = (text) => text.length > 200 * text.split('\n').length;
let sources;

/** Pieces of source code of a few kB each, as an agent reads them. */
export function sourcePieces() {
  sources ??= installed(/\.(?:[cm]?js|ts|cc|h|py)$/)
    .filter((text) => !isMinified(text))
    .flatMap((text) => text.match(/[\s\S]{1000,6000}/g) ?? []);
  return sources;
}

export const turn = (text) =>
  JSON.stringify({ role: 'user', content: [{ type: 'tool_result', tool_use_id: randomUUID(), content: text }] });
export const conversation = (turns) => Buffer.from(`{"model":"m","messages":[${turns.join()}],"stream":true}`);

/** Random pieces that add up to a size. */
export function piecesUpTo(size, pieces = sourcePieces()) {
  const chosen = [];
  for (let total = 0; total < size; total += chosen.at(-1).length) chosen.push(pieces[randomInt(pieces.length)]);
  return chosen;
}

const records = (size, make) =>
  Buffer.from(JSON.stringify(Array.from({ length: size / JSON.stringify(make(0)).length }, (_, index) => make(index))));

export const ORDINARY = {
  'source code': (size) => Buffer.from(piecesUpTo(size).join('')),
  'source code in JSON': (size) => conversation(piecesUpTo(size).map(turn)),
  'JSON records': (size) =>
    records(size, (index) => ({
      id: randomUUID(),
      name: `item number ${index}`,
      price: randomInt(1e5) / 100,
      created: 1647725122227 + index,
      tags: ['new', 'sale'],
    })),
  lockfile: (size) => repeatTo(fs.readFileSync(packageFile('package-lock.json')), size),
  'minified code': (size) =>
    repeatTo(
      installed(/\.[cm]?js$/)
        .filter((text) => isMinified(text) && !text.includes('base64,'))
        .join('\n'),
      size,
    ),
  'base64 media': (size) => Buffer.from(randomBytes(size * 0.75).toString('base64')),
  'base64 in lines': (size) =>
    Buffer.from(
      randomBytes(size * 0.75)
        .toString('base64')
        .replace(/.{76}/g, '$&\r\n'),
    ),
  'source code in base64': (size) => Buffer.from(Buffer.from(piecesUpTo(size * 0.75).join('')).toString('base64')),
  embeddings: (size) => records(size, () => Math.random() / 5 - 0.1),
  'escaped Chinese': (size) => variedTo('\\u{{[5678]:1}}{{hex:3}}', size),
  'numbers in CSV': (size) => variedTo('{{digits:5}},{{digits:3}}.{{digits:2}},{{digits:9}},{{digits:2}}\n', size),
  'random bytes': (size) => randomBytes(size),
};

const nested = (text, times) => (times === 0 ? text : nested(Buffer.from(text).toString('base64'), times - 1));
const variedTo = (template, size) =>
  repeatTo(Array.from({ length: 5000 }, () => fillTemplate(template)).join(''), size);
const unevenly = (words, size) =>
  repeatTo(
    Array.from({ length: 20_000 }, (_, at) => words[at % words.length] + fillTemplate(`{{hex:${randomInt(8)}}}`)).join(
      '',
    ),
    size,
  );
const keywords = () => builtIn().rules.flatMap(({ starts, contains }) => starts ?? contains ?? []);

export const HOSTILE = {
  'every keyword': (size) => repeatTo(keywords().join(' '), size),
  'one keyword': (size) => repeatTo('sk-', size),
  'a prefix at uneven distances': (size) => unevenly(['sk-api-'], size),
  'keywords at uneven distances': (size) => unevenly(['password', 'secret', 'pwd', 'pass=', 'pass:'], size),
  'near-miss passwords': (size) => repeatTo('password=somevariablename ', size),
  'varied near-miss passwords': (size) => variedTo('password=Example{{digits:5}} ', size),
  'a column of ids': (size) => variedTo('4{{digits:15}}\n', size),
  'a table of numbers': (size) => variedTo('{{digits:4}} {{digits:4}}, ', size),
  credits: (size) => variedTo('author {{alpha:4}}@b.example ', size),
  'near-miss cards': (size) => repeatTo('4111 1111 1111 1112, ', size),
  'digits and spaces': (size) => repeatTo('4111 ', size),
  'byte lists': (size) => repeatTo('0x41, 101, 77 ', size),
  escapes: (size) => repeatTo('%2525\\\\\\u005c&amp;', size),
  'nested base64': (size) => repeatTo(`${nested('an ordinary line of text', 7)} `, size),
  'seed words': (size) =>
    repeatTo('zoo abandon yellow ability wrong able window about velvet above uncle absent tribe. The ', size),
  addresses: (size) => repeatTo('a@b.example ', size),
  'false archives': (size) => repeatTo(Buffer.from('1f8b0800000000000003ff20', 'hex'), size + 1).subarray(1),
  'tiny archives': (size) => repeatTo(`${zlib.gzipSync('hello').toString('base64')} `, size),
  'many findings': (size) => repeatTo(fillTemplate('ghp_{{alnum:36}} '), size),
};

export const knownValues = (count) =>
  Array.from({ length: count }, (_, index) => ({
    value: fillTemplate(`{{${['alnum', 'hex', 'base64url'][index % 3]}:${24 + (index % 40)}}}`),
    label: `value ${index}`,
  }));
export { MB };
