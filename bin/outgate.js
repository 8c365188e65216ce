#!/usr/bin/env node
// Runs the bundled commands from the code that V8 compiled beforehand; see scripts/bundle.js.
const fs = require('node:fs');
const { Script } = require('node:vm');

const filename = require('node:path').join(__dirname, '../dist/outgate.cjs');
// V8 refuses the compiled code of another version, and compiles anew.
const cachedData = fs.existsSync(`${filename}.cache`) ? fs.readFileSync(`${filename}.cache`) : undefined;
exports.script = new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
exports.script.runInThisContext()(require, filename).main(process.argv.slice(2));
