import { decodeContent } from '../../scan/containers/content-codings.js';
import { linksIn } from '../model/links.js';
import { codingsOf, type OutboundRequest, requestForUrl } from '../request.js';
import type { Case, Refusal, Verdict } from '../verdict.js';
import { LARGEST_CONVERSATION } from './redaction.js';

/** A URL that the provider is asked to reach must be one that the sender may reach itself. */
export async function checkProviderLinks(
  { request, editedBody }: Case,
  examine: (link: OutboundRequest) => Promise<Verdict>,
): Promise<Refusal | undefined> {
  const json = editedBody ?? (await decodeContent(request.body, codingsOf(request), LARGEST_CONVERSATION));
  let body: unknown;
  try {
    body = JSON.parse(new TextDecoder().decode(json));
  } catch {
    return {
      rule: 'uninspectable',
      reason: 'it seems to hold a URL for the provider to fetch, but is no JSON that can be read',
    };
  }
  for (const { url, isServer } of linksIn(body)) {
    const { refusal, question, findings } = await examine(requestForUrl(url, isServer ? 'POST' : 'GET'));
    const cause = refusal ?? question;
    if (!cause) continue;
    const advice = 'Remove the URL, or rewind the conversation to before it.';
    if (findings.length > 0)
      return { rule: 'provider-fetch', reason: 'it asks the provider to reach a URL that is not allowed', advice };
    return {
      rule: 'provider-fetch',
      reason: `it asks the provider to reach a URL, and ${cause.reason}`,
      advice,
      fix: cause.fix,
    };
  }
  return undefined;
}
