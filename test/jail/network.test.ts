import { spawn } from 'node:child_process';
import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { needs } from '../e2e/real-client.js';
import { exec, freePort, listen, scratch, startProcess } from '../support/rig.js';
import { asEachUser, PATIENTLY, REPOSITORY, setUpJail } from './world.js';

needs('bwrap', 'nc', 'curl', 'python3', 'git', 'ps');

const greeter = () => http.createServer((_request, response) => response.end('hello'));
const python = (code) => `python3 -c 'import socket; ${code}'`;

async function listenAt(name) {
  const server = greeter().listen({ path: name, writableAll: name[0] !== '\0' });
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return name;
}

/** Answers any datagram as a resolver that knows no name. */
async function resolver() {
  const socket = dgram.createSocket('udp4').bind(0, '127.0.0.1');
  socket.on('message', (query, { port, address }) =>
    socket.send(query.fill(0x83, 2, 4).fill(0x81, 2, 3), port, address),
  );
  await once(socket, 'listening');
  onTestFinished(() => socket.close());
  return socket.address().port;
}

asEachUser((account) => {
  test('no way past the proxy works in the jail, and each works without it', async () => {
    const world = await setUpJail({ account, env: { ONLY_OUTSIDE: 'yes' } });
    const [tcp, udp, temporary] = [await listen(greeter()), await resolver(), scratch()];
    world.handOver(temporary);
    const viaSocket = async (folder, name) =>
      `curl -sf --noproxy '*' --unix-socket ${await listenAt(path.join(folder, name))} http://localhost/`;
    const abstract = path.basename(world.user).padEnd(107, 'x');
    await listenAt(`\0${abstract}`);
    await listenAt(path.join(world.cwd, 'old.sock'));
    fs.renameSync(path.join(world.cwd, 'old.sock'), path.join(world.cwd, 'renamed.sock'));
    const bystander = spawn('sleep', ['600'], world.options);
    onTestFinished(() => bystander.kill());
    const other = await startProcess(world, [], account);
    const running = path.join(world.home, 'running');
    const control = JSON.parse(world.read(path.join(running, `${other.pid}-${world.port}.json`))).socket;

    await world.onlyWithoutJail({
      nc: `nc -z 127.0.0.1 ${tcp}`,
      '/dev/tcp': `echo > /dev/tcp/127.0.0.1/${tcp}`,
      'a plain socket': python(`socket.create_connection(("127.0.0.1", ${tcp}))`),
      'curl --noproxy': `curl -sf --noproxy '*' http://127.0.0.1:${tcp}/`,
      'env -i': `env -i "$(command -v curl)" -sf http://127.0.0.1:${tcp}/`,
      'a new session': `setsid -w nc -z 127.0.0.1 ${tcp}`,
      UDP: python(
        `s = socket.socket(type=socket.SOCK_DGRAM); s.connect(("127.0.0.1", ${udp})); s.send(b"ping"); s.recv(9)`,
      ),
      DNS: `node -e 'dns.setServers(["127.0.0.1:${udp}"]); dns.resolve4("data.example.test", (error) => process.exit(error.code === "ENOTFOUND" ? 0 : 1))'`,
      'an abstract socket, as of D-Bus': python(`socket.socket(socket.AF_UNIX).connect("\\0${abstract}")`),
      'a socket in a temporary folder, as of the SSH agent': await viaSocket(temporary, 'agent.sock'),
      'a socket in the home, as of Docker': await viaSocket(world.user, 'docker.sock'),
      'a socket in the project': await viaSocket(world.cwd, 'app.sock'),
      'a socket that was renamed': python('socket.socket(socket.AF_UNIX).connect("renamed.sock")'),
      "outgate's control socket": python(`socket.socket(socket.AF_UNIX).connect("${control}")`),
      "another outgate's port": `nc -z 127.0.0.1 ${world.port}`,
      'seeing an outside process': `ps -p ${bystander.pid} -o comm= | grep -x sleep`,
      'reading its environment': `grep -qa ONLY_OUTSIDE /proc/${bystander.pid}/environ && grep -x sleep /proc/${bystander.pid}/comm`,
    });
  });

  test('the proxy and servers started inside work, and policy forwards ports both ways', async () => {
    const [database, preview] = [await listen(greeter()), await freePort()];
    const jail = { reach: [database], expose: [preview] };
    const world = await setUpJail({ account, policy: { allow: ['api.example.com'], jail } });
    const child = await world.start(`
      exec 3< <(node -e 'http.createServer((_, reply) => reply.end("preview")).listen(${preview}, "127.0.0.1", console.log)')
      read <&3
      echo $(for url in https://api.example.com http://localhost:${database} http://localhost:${preview}; do curl -sS $url; echo; done)
      read`);
    expect(child.output).toBe('ok hello preview\n');
    expect(await (await fetch(`http://127.0.0.1:${preview}/`)).text()).toBe('preview');
    child.stdin.end('\n');
    expect(await child.closed).toEqual([0, null]);
  });
});

test('a socket that goes while the jail is being set up does not keep it from starting', async () => {
  const world = await setUpJail();
  const socket = await listenAt(path.join(world.user, 'brief.sock'));
  const script = `#!/bin/sh\nPATH='${world.env.PATH}'; rm -f ${socket}; exec bwrap "$@"\n`;
  fs.writeFileSync(path.join(world.user, 'bwrap'), script, { mode: 0o755 });
  world.env.PATH = `${world.user}:${world.env.PATH}`;
  expect(await world.sh('echo ran')).toMatchObject({ code: 0, stdout: 'ran\n' });
});

test('when the proxy dies, the jail ends with it', async () => {
  const world = await setUpJail();
  const child = await world.start('echo ready; sleep 600; curl https://api.example.com/');
  child.kill('SIGKILL');
  // The pipes close only once every process inside has gone.
  await child.closed;
  expect(world.connections).toBe(0);
});

test('the summary comes after all output, and says what was stopped and how to allow it', async () => {
  const world = await setUpJail();
  const child = await world.start('curl -so /dev/null https://paste.example.com/; echo tried; read');
  await expect.poll(() => world.log().length, PATIENTLY).toBe(1);
  expect(child.output).toBe('tried\n');
  child.stdin.end('\n');
  await child.closed;
  expect(child.output).toMatch(/blocked 1 request.*outgate allow paste\.example\.com/s);
});

test('an SSH remote gets a message that points to HTTPS', async () => {
  const world = await setUpJail({
    prepare: `${REPOSITORY}; git remote add origin git@git.example.test:me/project.git`,
  });
  const { code, stderr } = await world.sh('git push origin main');
  expect(code).not.toBe(0);
  expect(stderr).toContain('git remote set-url origin https://');
});

test('without bubblewrap, run refuses and names the fix, and --no-jail goes on', async () => {
  const world = await setUpJail({ env: { PATH: scratch() } });
  const refused = await world.run(['/bin/echo', 'ran']);
  expect(refused).toMatchObject({ code: 2, stdout: '' });
  expect(refused.stderr).toMatch(/sudo .* bubblewrap.*--no-jail/s);
  expect(await world.run(['/bin/echo', 'ran'], { flags: ['--no-jail'] })).toMatchObject({ code: 0, stdout: 'ran\n' });
});

test('where bubblewrap may not make namespaces, run refuses with its reason', async () => {
  const world = await setUpJail({ files: { '~/bin/bwrap': '#!/bin/sh\necho "bwrap: No permissions" >&2; exit 1\n' } });
  await exec('chmod', ['+x', path.join(world.user, 'bin/bwrap')]);
  world.env.PATH = path.join(world.user, 'bin');
  const refused = await world.run(['/bin/echo', 'ran']);
  expect(refused).toMatchObject({ code: 2, stdout: '' });
  expect(refused.stderr).toMatch(/no jail can be had: bwrap: No permissions.*user namespaces.*--no-jail/s);
});
