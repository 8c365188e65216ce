import { builtIn } from '../../dist/config/built-in.js';
import { Scanner } from '../../dist/scan/scanner.js';
import { HOSTILE, knownValues, MB, ORDINARY } from './inputs.js';

const ROUNDS = { warming: 3, measured: 9 };

/** Megabytes for each second of processor time, in all threads. */
async function speed(bytes, scan) {
  const before = process.cpuUsage();
  await scan();
  const { user, system } = process.cpuUsage(before);
  return bytes / (user + system);
}

const rounded = (number) => Number(number.toPrecision(3));

/** Each cell is a job. All take turns, and the first rounds let V8 compile. Gives the median of the others. */
async function inTurns(rows, { warming, measured }) {
  const cells = Object.values(rows).flatMap((row) => Object.entries(row).map(([name, job]) => ({ row, name, job })));
  const speeds = cells.map(() => []);
  for (let round = 0; round < warming + measured; round++)
    for (const [index, { job }] of cells.entries()) speeds[index].push(await job());
  for (const [index, { row, name }] of cells.entries())
    row[name] = rounded(speeds[index].slice(warming).sort((a, b) => a - b)[measured >> 1]);
  return rows;
}

async function secretlint(input) {
  const [{ lintSource }, { creator }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  const source = { content: input.toString(), filePath: 'input.txt', contentType: 'text' };
  return lintSource({
    source,
    options: { config: { rules: [{ id: 'recommended', rule: creator }] }, noPhysicFilePath: true },
  });
}

export async function benchScan() {
  const { rules } = builtIn();
  const [plain, knowing] = [new Scanner({ rules }), new Scanner({ rules, known: knownValues(100) })];
  console.log(`\nScanning with ${rules.length} rules, in MB/s`);
  const rows = {};
  for (const [name, make] of Object.entries(ORDINARY)) {
    const input = make(16 * MB);
    const part = input.subarray(0, MB);
    rows[name] = {
      outgate: () => speed(input.length, () => plain.scan(input)),
      'with 100 known values': () => speed(input.length, () => knowing.scan(input)),
      ...(name !== 'random bytes' && { secretlint: () => speed(MB, () => secretlint(part)) }),
    };
  }
  console.table(await inTurns(rows, ROUNDS));
}

export async function benchHostile() {
  const scanner = new Scanner({ rules: builtIn().rules, known: knownValues(100) });
  console.log('\nInput built to be slow, in MB/s');
  const rows = {};
  for (const [name, make] of Object.entries(HOSTILE)) {
    rows[name] = {};
    for (const size of [1, 10]) {
      const input = make(size * MB);
      const isRefused = (await scanner.scan(input)).some(({ kind }) => kind === 'uninspectable');
      const measured = await speed(input.length, () => scanner.scan(input));
      rows[name][`${size} MB`] = isRefused
        ? `refused in ${Math.round(input.length / measured / 1000)} ms`
        : rounded(measured);
    }
  }
  console.table(rows);
}
