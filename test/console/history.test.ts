import { expect, test } from 'vitest';
import { History, KEPT_PER_VERDICT } from '../../src/console/history.js';
import { entry } from './support.js';

const NOW = Date.parse('2030-01-01T12:00:30Z');
const ago = (minutes) => new Date(NOW - minutes * 60_000).toISOString();
const blocked = { verdict: 'block', rule: 'unknown-host', destination: 'https://new.example.net' };

function historyOf(entries) {
  const history = new History();
  for (const fields of entries) history.add(entry({ time: ago(0), ...fields }));
  return (filter) => history.view({ minutes: 60, verdict: '', host: '', rule: '', search: '', ...filter }, NOW);
}

test('a flood is counted in full, is not kept in full, and pushes out no block', () => {
  const flood = Array.from({ length: 10 * KEPT_PER_VERDICT }, (_, index) => ({
    destination: `https://h${index}.example.com`,
  }));
  const view = historyOf([blocked, ...flood]);
  expect(view().totals).toEqual({ block: 1, allow: flood.length });
  expect(view().decisions[0].destination).toBe(flood.at(-1).destination);
  expect(JSON.stringify(view()).length).toBeLessThan(50_000);
  expect(view({ search: 'h0.example' }).decisions).toEqual([]);
  expect(view({ verdict: 'block' }).decisions).toMatchObject([blocked]);
});

test('each span of time counts only what falls in it, in whatever order the lines come', () => {
  const view = historyOf([0, 60, 30, 600, 2000].map((minutes) => ({ time: ago(minutes) })));
  expect([5, 60, 1440].map((minutes) => view({ minutes }).totals.allow)).toEqual([1, 2, 4]);
  expect(view().bars.flatMap(({ counts }, index) => (counts.allow ? [index] : []))).toEqual([29, 59]);
  expect(view().decisions).toHaveLength(2);
});

test('choosing a host narrows all but the list of hosts', () => {
  const { hosts, rules, totals } = historyOf([{}, {}, blocked])({ host: 'api.example.com' });
  expect(hosts.map(({ name }) => name)).toEqual(['api.example.com', 'new.example.net']);
  expect([rules, totals]).toEqual([[], { allow: 2 }]);
});

test('a damaged line does no harm', () => {
  const view = historyOf([{ time: 'never' }, { destination: 7, path: {}, findings: [null] }, { findings: 'many' }]);
  expect(view({ search: 'get' }).decisions).toHaveLength(2);
});

test("a hook's decision shows its arguments, and is found by them", () => {
  const history = new History();
  history.add(entry({ method: 'hook', destination: 'Bash', path: undefined, arguments: 'git push -f' }));
  const filter = { minutes: 5, verdict: '', host: '', rule: '', search: 'push' };
  expect(history.view(filter, Date.now()).decisions).toMatchObject([{ host: 'Bash', path: ' git push -f' }]);
});
