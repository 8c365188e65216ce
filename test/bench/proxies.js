import { randomInt } from 'node:crypto';
import { builtIn } from '../../dist/config/built-in.js';
import { fillTemplate } from '../../dist/config/templates.js';
import { Scanner } from '../../dist/scan/scanner.js';
import { agentFor, repeat, send } from './client.js';
import { CONTESTANTS, memory, processorTime, startOrigin, write } from './contestants.js';
import { conversation, knownValues, MB, piecesUpTo, sourcePieces, turn } from './inputs.js';

const ROUNDS = 15;
const SECONDS = Number(process.env.BENCH_SECONDS ?? 0.3);
const scanner = new Scanner({ rules: builtIn().rules });
let clean;
export const cleanPieces = () => {
  clean ??= sourcePieces().filter((piece) => scanner.isPlainlyClean(Buffer.from(piece)));
  return clean;
};

/** A conversation that grows by a few kB with each turn, and starts over after a while. */
function furtherTurns(size, opening = []) {
  const history = Buffer.from([...opening, ...piecesUpTo(size, cleanPieces())].map(turn).join());
  let added = [];
  return () => {
    added = [...(added.length < 10 ? added : []), turn(cleanPieces()[randomInt(cleanPieces().length)])];
    return {
      path: '/v1/messages',
      body: Buffer.concat([
        Buffer.from('{"model":"m","messages":['),
        history,
        Buffer.from(`,${added.join()}],"stream":true}`),
      ]),
    };
  };
}

function unseen(size) {
  const turns = cleanPieces().map(turn);
  return () => ({ path: '/v1/messages', body: conversation(piecesUpTo(size, turns)) });
}

const WORK = {
  small: { title: 'Small keep-alive requests', lanes: 16, make: () => (index) => ({ path: `/items/${index}?page=1` }) },
  tunnel: {
    title: 'A new tunnel for each request',
    lanes: 8,
    newTunnels: true,
    make: () => (index) => ({ path: `/items/${index}` }),
  },
  turn: { title: 'A further turn on 500 kB of history', lanes: 2, make: () => furtherTurns(MB / 2) },
  'long-turn': { title: 'A further turn on 5 MB of history', lanes: 2, make: () => furtherTurns(5 * MB) },
  unseen: { title: '500 kB never seen before', lanes: 2, make: () => unseen(MB / 2) },
  download: { title: 'A download of 100 MiB', lanes: 1, make: () => () => ({ path: '/download?megabytes=100' }) },
  redaction: {
    title: 'A further turn on 500 kB with a secret to redact',
    lanes: 2,
    few: true,
    make: () => furtherTurns(MB / 2, [fillTemplate('ghp_{{alnum:36}}')]),
  },
  'long-redaction': {
    title: 'A further turn on 5 MB with a secret to redact',
    lanes: 2,
    few: true,
    make: () => furtherTurns(5 * MB, [fillTemplate('ghp_{{alnum:36}}')]),
  },
  events: {
    title: 'A stream of 200 events, searched for placeholders',
    lanes: 8,
    few: true,
    make: () => () => ({
      path: '/v1/messages?events=200',
      body: conversation([turn(fillTemplate('ghp_{{alnum:36}}'))]),
    }),
  },
};
export const PROXY_WORK = Object.keys(WORK);

async function measure(proxy, origin, { lanes, newTunnels }, next, seconds) {
  proxy.agent ??= agentFor(proxy, origin);
  const { agent } = proxy;
  const [before, started] = [processorTime(proxy.pid), performance.now()];
  const durations = await repeat({ lanes, seconds }, async (index) => {
    const through = newTunnels ? agentFor(proxy, origin) : agent;
    const status = await send(through, origin, next(index)).catch((error) => error.message);
    if (status !== 200) throw new Error(`${proxy.child.spawnargs.slice(0, 2).join(' ')}: ${status}`);
    if (newTunnels) through.destroy();
  });
  return {
    cost: (processorTime(proxy.pid) - before) / durations.length,
    rate: (durations.length * 1000) / (performance.now() - started),
    durations,
  };
}

export async function benchProxies(names, contestants = Object.keys(CONTESTANTS)) {
  write(
    '.env',
    knownValues(20)
      .map(({ value }, index) => `SECRET_${index}=${value}`)
      .join('\n'),
  );
  const origin = await startOrigin();
  for (const name of names) {
    const work = WORK[name];
    const next = work.make();
    const running = [];
    for (const contestant of work.few ? contestants.slice(0, 2) : contestants) {
      const proxy = await CONTESTANTS[contestant](origin);
      if (proxy) running.push({ contestant, proxy, rounds: [] });
    }
    // In turns, so that whatever else the machine does falls on all alike. The first round warms up.
    for (let round = 0; round <= ROUNDS; round++) {
      for (const { proxy, rounds } of running)
        rounds.push(await measure(proxy, origin, work, next, round === 0 ? SECONDS * 10 : SECONDS));
    }
    const medianOf = ({ rounds }) => rounds.slice(1).sort((a, b) => a.cost - b.cost)[ROUNDS >> 1];
    // Of neighbouring rounds, which met the same weather.
    const ratioTo = ({ rounds }) =>
      rounds
        .map(({ cost }, round) => running[0].rounds[round].cost / cost)
        .slice(1)
        .sort((a, b) => a - b)[ROUNDS >> 1];
    const rows = running.map((one) => {
      const { cost, rate } = medianOf(one);
      const durations = one.rounds.slice(1).flatMap((round) => round.durations);
      const percentile = (share) =>
        Number(durations.sort((a, b) => a - b)[Math.floor(durations.length * share)].toFixed(1));
      const row = {
        'µs of processor': Math.round(cost),
        'outgate / this': Number(ratioTo(one).toFixed(2)),
        'requests/s': Math.round(rate),
        'p50 ms': percentile(0.5),
        'p99 ms': percentile(0.99),
        'peak MB': memory(one.proxy.pid, 'VmHWM'),
      };
      one.proxy.agent.destroy();
      one.proxy.child.kill('SIGKILL');
      return [one.contestant, row];
    });
    console.log(`\n${work.title}`);
    console.table(Object.fromEntries(rows));
  }
  origin.child.kill();
}
