import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startConsole } from '../../src/console/console.js';
import { announce } from '../../src/control/server.js';
import { githubToken } from '../support/fakes.js';
import { listen, scratch, startRig } from '../support/rig.js';
import { appendToLog, CHROMIUM, entry, eventually, launchChromium } from './support.js';

const policy = { allow: ['*.example.com'], ask: [{ host: 'up.example.com', methods: ['POST'] }] };
const upload = { host: 'up.example.com', path: '/files', body: 'a' };

describe.skipIf(!CHROMIUM)('the page (skipped where chromium is not on the PATH)', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function visit(address, options) {
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    page.faults = [];
    page.on('pageerror', (error) => page.faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && page.faults.push(message.text()));
    page.press = (name) => page.getByRole('button', { name }).click();
    page.shows = (selector, texts) =>
      eventually(async () => expect(await page.locator(selector).allTextContents()).toEqual(texts));
    await page.goto(address);
    return page;
  }

  async function watch(address, options) {
    const page = await visit(address, options);
    await page.shows('#status', ['Watching']);
    return page;
  }

  async function serve(home) {
    const running = await startConsole(home, 0);
    onTestFinished(running.close);
    const { origin, port, hash } = new URL(running.address);
    return { ...running, origin, port, token: hash.slice(1) };
  }

  async function proxyAndUi() {
    const rig = await startRig({ policy });
    onTestFinished(await announce(rig.proxy, 'start'));
    return [rig, await serve(rig.home)];
  }

  test('once, no, this run and always each answer a held request', async () => {
    const [rig, ui] = await proxyAndUi();
    const page = await watch(ui.address);
    async function answer(name, sending, shown) {
      await page.shows('article code', [shown]);
      await page.shows('.time-left', [expect.stringMatching(/^\d+ s left$/)]);
      await Promise.all([page.press(name), sending]);
      await page.shows('article', []);
    }
    await answer('Once', rig.passes(upload), 'POST https://up.example.com/files');
    await answer(/^No$/, rig.blocks(upload), 'POST https://up.example.com/files');
    await answer('This run', rig.passes({ host: 'run.example.net' }), 'GET https://run.example.net/');
    await answer('Always', rig.passes({ host: 'always.example.net' }), 'GET https://always.example.net/');
    await rig.passes({ host: 'run.example.net' });
    expect(fs.readFileSync(path.join(rig.home, 'config.yaml'), 'utf8').match(/\w+\.example\.net/g)).toEqual([
      'always.example.net',
    ]);
    expect(page.faults).toEqual([]);
  });

  test('a person watches only while a page with the token is connected', async () => {
    const [rig, ui] = await proxyAndUi();
    const stranger = await visit(`${ui.origin}/#wrong`);
    await stranger.shows('#status', ['Not connected']);
    expect((await rig.blocks(upload)).body).toContain('Nobody is there');

    const [page, second] = [await watch(ui.address), await watch(ui.address)];
    expect(page.url()).not.toContain(ui.token);
    const held = rig.blocks(upload);
    await second.locator('article').waitFor();
    await page.reload();
    await page.locator('article').waitFor();
    await second.close();
    await page.goto('about:blank');
    await held;
    expect((await rig.blocks(upload)).body).toContain('Nobody is there');
  });

  test('a held request outlasts a reload of the only page', async () => {
    const [rig, ui] = await proxyAndUi();
    const page = await watch(ui.address);
    const held = rig.passes(upload);
    await page.locator('article').waitFor();
    await page.reload();
    await Promise.all([page.press('Once'), held]);
  });

  test('a question that has just appeared takes no click, and can then be answered by keyboard', async () => {
    const [rig, ui] = await proxyAndUi();
    const page = await watch(ui.address);
    await page.evaluate(() => {
      const clickAtOnce = () => document.querySelector('.no')?.click();
      new MutationObserver(clickAtOnce).observe(document.getElementById('question-list'), { childList: true });
    });
    const sending = rig.passes(upload);
    await page.locator('.once[aria-disabled=false]').waitFor();
    for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
    await sending;
  });

  test('decisions arrive live, can be filtered, and a finding shows the command that allows it', async () => {
    const [rig, ui] = await proxyAndUi();
    await rig.passes({ path: '/before' });
    const page = await watch(ui.address);
    const secret = githubToken();
    await rig.blocks({ path: '/leak', body: secret });
    await rig.passes({ host: 'docs.example.com' });
    const [docs, leak, before] = ['docs.example.com/', 'api.example.com/leak', 'api.example.com/before'];
    await page.shows('.target', [docs, leak, before]);
    await page.shows('#rules .name', ['github-pat']);

    await page.press(/^api.example.com/);
    await page.shows('.target', [leak, before]);
    await page.press('host: api');
    await page.getByRole('searchbox').fill('DOCS');
    await page.shows('.target', [docs]);
    await page.getByRole('searchbox').clear();
    await page.press('Blocked 1');
    await page.shows('.target', [leak]);
    await page.locator('summary').press('Enter');
    await page.shows('.command code', [rig.log()[0].fix]);
    expect(await page.content()).not.toContain(secret);

    ui.close();
    await page.locator('#offline').waitFor();
  });

  test('hostile text stays text, and does not widen a narrow page', async () => {
    const [rig, ui] = await proxyAndUi();
    const page = await watch(ui.address, { viewport: { width: 340, height: 700 } });
    const markup = '<img/src=x/onerror=alert(1)><script>alert(2)</script>';
    const text = `${markup}\u202egnp.${'x'.repeat(400)}`;
    const findings = [{ name: text, location: `body > ${text}`, mask: text }];
    const fields = ['destination', 'path', 'method', 'rule', 'reason', 'fix', 'client'].map((name) => [name, text]);
    appendToLog(rig, [entry({ verdict: 'block', findings, ...Object.fromEntries(fields) })]);
    const held = rig.blocks({ ...upload, path: `/${markup}` });
    await page.shows('article code', [`POST https://up.example.com/${markup}`]);
    await page.locator('summary').click();
    await page.shows('.findings li', [expect.stringContaining(`body > ${markup}\\u202egnp`)]);
    expect(await page.locator('main img, main script').count()).toBe(0);
    expect(await page.content()).not.toContain('\u202e');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    expect(page.faults).toEqual([]);
    await page.close();
    await held;
  });

  test('the private file leads to the console, and another origin can neither frame it nor connect', async () => {
    const ui = await serve(scratch());
    const page = await visit('about:blank');
    await page.goto(pathToFileURL(ui.writeSignpost()).href, { waitUntil: 'commit' });
    await page.shows('#status', ['Watching']);

    const site = http.createServer((_, response) =>
      response.setHeader('content-type', 'text/html').end(`<iframe src="${ui.address}"></iframe>`),
    );
    await page.goto(`http://127.0.0.1:${await listen(site)}/`);
    expect(page.frames()[1].url()).not.toContain(ui.origin);
    const tryToConnect = ([port, token]) =>
      new Promise((resolve) => {
        const socket = new WebSocket(`ws://127.0.0.1:${port}/`, token);
        for (const type of ['open', 'error']) socket.addEventListener(type, () => resolve(type));
      });
    expect(await page.evaluate(tryToConnect, [ui.port, ui.token])).toBe('error');
  });
});
