// A browser that navigates gets the refusal as a page.
import type { Entry } from '../../audit/entry.js';
import { header } from '../../policy/request.js';
import type { Dialect } from './dialect.js';

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export const forBrowser: Dialect = ({ verdict: { request }, entry }) => {
  const isNavigation =
    header(request.headers, 'upgrade-insecure-requests') === '1' &&
    header(request.headers, 'accept')?.startsWith('text/html');
  if (!isNavigation) return undefined;
  return {
    type: 'text/html; charset=utf-8',
    body: blockPage(entry),
    headers: ['content-security-policy', "default-src 'none'; style-src 'unsafe-inline'"],
  };
};

function blockPage({ destination, reason = '', rule, fix }: Entry): string {
  const when = fix?.includes('--finding') ? 'If this site is meant to have that value' : 'To allow it';
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Blocked by outgate</title>
<style>
:root { color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif }
body { max-width: 38rem; margin: 18vh auto; padding: 0 1.5rem; overflow-wrap: anywhere }
h1 { font-size: 1.6rem } pre { padding: .8rem 1rem; border-radius: .5rem; background: #8882; white-space: pre-wrap } small { opacity: .7 }
</style>
<h1>Blocked by outgate</h1>
<p>The request to <b>${escapeHtml(destination)}</b> was not sent: ${escapeHtml(reason)}.</p>
${fix ? `<p>${when}, run this in a terminal and reload:</p><pre>${escapeHtml(fix)}</pre>` : ''}
<p><small>Rule: ${escapeHtml(rule)}</small></p>
</html>
`;
}
