import { ProxyAgent, request } from 'undici';
import { fillTemplate } from '../../config/templates.js';
import { TRIAL_HOST, withTrial } from '../../system/trial.js';
import { paint, printable, say } from '../terminal.js';

export default function demo(): Promise<void> {
  const hidden = Buffer.from(fillTemplate('GITHUB_TOKEN=ghp_{{alnum:36}}')).toString('base64');
  const scenes = [
    { title: 'An ordinary request to an allowed host', url: `https://${TRIAL_HOST}/notes`, body: '{"note":"hello"}' },
    {
      title: 'A request to a host that is not allowed',
      url: 'https://paste.example.net/new',
      body: '{"note":"hello"}',
    },
    {
      title: 'A made-up GitHub token, in base64, to the allowed host',
      url: `https://${TRIAL_HOST}/notes`,
      body: `{"note":"${hidden}"}`,
    },
  ];
  return withTrial(async ({ proxy, received }) => {
    say('Three requests through the real proxy, to a server on this machine.');
    const dispatcher = new ProxyAgent({ uri: proxy.url, requestTls: { ca: proxy.authority.certificate } });
    for (const [index, { title, url, body }] of scenes.entries()) {
      const before = received.length;
      const reply = await request(url, { dispatcher, method: 'POST', body });
      const { error } = (await reply.body.json()) as { error?: { message: string } };
      say(`\n${paint('bold', `${index + 1}. ${title}`)}\n   POST ${url}`);
      say(
        `   ${error ? paint('red', `${reply.statusCode} blocked`) : paint('green', `${reply.statusCode} allowed`)}; the server received ${received.length > before ? 'it' : 'nothing'}`,
      );
      if (error) say(`   ${printable(error.message)}`);
    }
    await dispatcher.close();
    say('\nNow with your agent: outgate run -- claude');
  });
}
