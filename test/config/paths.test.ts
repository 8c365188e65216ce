import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import ignore from 'ignore';
import { expect, test } from 'vitest';
import { realPath } from '../../src/config/files.js';
import { PathList } from '../../src/config/path-list.js';
import { findEnvFiles } from '../../src/config/secrets/variables.js';
import { scratch, writeFiles } from '../support/rig.js';

test('leaving out the patterns that a path cannot match changes no answer', () => {
  const joined = (pieces) => fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 });
  const pattern = joined(['a', 'b', 'é', '.', '/', '*', '**/', '?', '[ab]', '!', '\\*', '\\ ', ' ', '#']);
  const file = joined(['a', 'b', 'ab', 'a.b', 'é', '*', 'a ', '.a', '#a', '!']);
  fc.assert(
    fc.property(fc.array(pattern), file, fc.boolean(), (pieces, names, isFolder) => {
      const patterns = pieces.map((one) => one.join('')).filter((one) => !/^!?\/\//.test(one));
      const name = names.join('/');
      const whole = ignore({ ignorecase: process.platform !== 'linux' }).add(patterns);
      const list = new PathList(patterns, '/project', { HOME: '/home' });
      expect(list.names(`/project/${name}`, isFolder)).toBe(whole.ignores(isFolder ? `${name}/` : name));
    }),
    { numRuns: 5000 },
  );
});

test('patterns from the home name their paths, less the exceptions', () => {
  const HOME = path.join(scratch(), 'José [1]');
  writeFiles(HOME, { 'keys/a.pem': '', 'keys/a.txt': '', 'keys/old/b.pem': '', 'x/y/z/token': '' });
  const patterns = ['~/.ssh/', '~/.netrc', '!~/.netrc', '~/keys/*.pem', '~/*/old/', '~/x/**/token'];
  const paths = new PathList(patterns, '/project', { HOME }).rootedPaths();
  expect([...new Set(paths)].map((file) => path.relative(HOME, file)).sort()).toEqual([
    '.ssh',
    'keys/a.pem',
    'keys/old',
    'x/y/z/token',
  ]);
});

test('links are followed to what does not exist yet, and a loop ends', () => {
  const folder = scratch();
  const at = (name) => path.join(folder, name);
  fs.symlinkSync('missing/inner', at('dangling'));
  fs.symlinkSync('loop', at('loop'));
  expect(realPath(at('dangling/new'))).toBe(at('missing/inner/new'));
  expect(realPath(at('loop/a/b'))).toBe(at('loop/a/b'));
});

test('.env files are found three folders down, and a folder of that name is none', () => {
  const folder = scratch();
  const found = ['.env.local', 'a/prod.env', 'a/b/c/.env'];
  const others = ['.env/pyvenv.cfg', 'a/b/d/.env/pyvenv.cfg', 'a/b/c/d/.env', 'node_modules/.env', '.env.example'];
  writeFiles(folder, Object.fromEntries([...found, ...others].map((name) => [name, ''])));
  expect(findEnvFiles([folder]).files).toEqual(found.map((name) => path.join(folder, name)));
});
