// Joins the command line's modules into one script, which bin/outgate.js runs. Loading a hundred ES modules would take
// longer than a hook's whole work. Packages stay outside, except those that a hook needs.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { ensureCodeCache } from '../dist/hooks/install/code-cache.js';

const BUNDLE = 'dist/outgate.cjs';
const BUNDLED = ['@scure/bip39', 'dotenv', 'ignore', 'ipaddr.js', 'lru-cache', 'unbash'];
const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));

function licenceOf(name) {
  const file = fs.readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
  return `/* ${name}:\n${fs.readFileSync(`node_modules/${name}/${file}`, 'utf8')}*/`;
}

/**
 * esbuild turns an ES module's constants into variables, and V8 then reads the scanner's tables more slowly. It leaves
 * those of a CommonJS module as they are, so the scanner's inner modules are handed to it as such.
 */
const keepConstants = {
  name: 'keep-constants',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\..*\.js$/ }, (found) => {
      const file = path.resolve(found.resolveDir, found.path);
      return /dist.scan.(?:text|known|decoders)\b/.test(file) ? { path: `${file}.cjs` } : undefined;
    });
    onLoad({ filter: /\.js\.cjs$/ }, (found) => {
      const source = fs.readFileSync(found.path.replace(/\.cjs$/, ''), 'utf8');
      return { contents: ts.transpile(source, { module: 'commonjs', target: 'es2023', esModuleInterop: true }) };
    });
  },
};

const { outputFiles } = await build({
  plugins: [keepConstants],
  entryPoints: ['dist/cli/main.js'],
  write: false,
  bundle: true,
  platform: 'node',
  format: 'cjs',
  external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
  supported: { 'dynamic-import': false },
  // The first use of `performance` loads a dozen of Node's modules.
  define: { 'import.meta.url': 'bundleUrl', performance: 'uptimeClock' },
  // Names are kept, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: 'none',
  logLevel: 'warning',
});

const [{ text }] = outputFiles;
const code = text
  // For each `import fs from 'node:fs'`, esbuild would copy all of that module's properties, used or not.
  .replace(/(\w+)=__toESM\((require\("(?:node:[\w/]+|re2)"\)),1\)/g, (whole, name, module) =>
    new RegExp(`\\b${name}\\.(?!default\\b)`).test(text) ? whole : `${name}={default:${module}}`,
  )
  // Between the two kinds of module it would put getters, all with one body, which V8 cannot optimise.
  .replace(/__toESM\((require_\w+_js\(\)),1\)/g, '$1')
  .replace(/__toCommonJS\((\w+)\)/g, '{...$1}')
  // The file is read as Latin-1, which needs no decoding.
  .replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

// V8 tells one script from another only by its length.
fs.rmSync(`${BUNDLE}.cache`, { force: true });
fs.writeFileSync(
  BUNDLE,
  `(function (require, __filename) {
'use strict';
const module = {};
const bundleUrl = require('node:url').pathToFileURL(__filename);
const uptimeClock = { now: () => process.uptime() * 1000 };
${code}
return module.exports;
})
${BUNDLED.map(licenceOf).join('\n')}
`,
);
if (!ensureCodeCache()) throw new Error('the hook calls that make the code cache have failed');
