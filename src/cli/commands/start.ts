import { caFile } from '../../ca/authority.js';
import { announce } from '../../control/server.js';
import { startProxy } from '../../proxy/proxy.js';
import { showEntry } from '../show-entry.js';
import { interrupted, paint, plural, say, warn } from '../terminal.js';
import { tuneHeapForProxying } from '../tune-v8.js';

export default async function start(options: {
  config?: string;
  port: number;
  monitor?: boolean;
  logStdout?: boolean;
}): Promise<void> {
  tuneHeapForProxying();
  const stop = interrupted();
  const proxy = await startProxy(options);
  const withdraw = await announce(proxy, 'start');
  const { settings, own } = proxy.guard.gate;
  for (const notice of proxy.guard.notices) warn(notice);
  proxy.on('notice', warn);
  if (process.stderr.isTTY)
    proxy.audit.on(
      'entry',
      (entry, violation) => violation && process.stderr.write(`${showEntry(entry, process.stderr)}\n`),
    );

  if (options.logStdout) {
    say(JSON.stringify({ level: 'info', time: new Date(), msg: `listening on ${proxy.url}` }));
    proxy.audit.on('line', (line) => process.stdout.write(line));
  } else
    say(`outgate is listening on ${paint('bold', proxy.url)}
  ${plural(settings.rules.length, 'rule')}, ${own.size} of your own secrets, presets: ${settings.presets.join(', ') || 'none'}${settings.mode === 'monitor' ? '\n  Monitor mode: unknown hosts are logged, not refused.' : ''}
  CA certificate: ${caFile(proxy.home)}

Next, in another terminal${process.env.npm_lifecycle_event ? ' (in this checkout, "outgate" is "node bin/outgate.js")' : ''}:
  eval "$(outgate env)"   put that shell, and any agent that it starts, behind the proxy
  outgate log -f          follow what is stopped
  outgate demo            see it work`);

  await stop;
  withdraw();
  await proxy.close();
}
