// Providers fetch for the sender: remote MCP servers, and images and files given by URL.
import type { Json } from './apis.js';

const LINK_KEY = /^(?:url|image_url|server_url|file_url|fileUri|file_uri)$/;
/** How each of those keys ends. The scanner finds these in passing, and the pattern below runs only where it does. */
export const LINK_CUES = ['url"', 'uri"'];
/** A key of the request itself, not one quoted in a message or opening a tool's input; or a key spelled with escapes. */
const MAY_HOLD_LINK =
  /(?:url|[uU]ri)"(?<=[^\\]"\w+")(?<!"(?:input|args)":\{"url")\s*(?:$|:\s*(?:$|"(?!data:)))|\\u00[5-7](?<=[^\\]"\w*\\u00.)/;

/** Spares parsing a conversation that holds no link, which is nearly every one. */
export const mayHoldLink = (json: Buffer): boolean => MAY_HOLD_LINK.test(json.toString('latin1'));

export interface Link {
  url: string;
  /** The provider will send it tool calls, not only read it. */
  isServer: boolean;
}

/** As a URL parser reads it, which skips tabs and leading control characters. */
const isWebUrl = (text: string): boolean => /^(?:https?|wss?):/i.test(text.replace(/[^!-\uffff]/g, ''));

export function linksIn(request: Json): Link[] {
  const links: Link[] = [];
  const pending: [Json, string][] = [[request, '']];
  for (const [node, under] of pending) {
    for (const [key, value] of Object.entries<Json>(node ?? {})) {
      if (typeof value === 'object') {
        if (!isData(node, key, under)) pending.push([value, Array.isArray(node) ? under : key]);
      } else if (typeof value === 'string' && LINK_KEY.test(key) && isWebUrl(value)) {
        const isServer = key === 'server_url' || /^mcp_?servers$|transport$/i.test(under);
        if (key !== 'url' || isServer || under === 'source' || under === 'image_url')
          links.push({ url: value, isServer });
      }
    }
  }
  return links;
}

/** What tools take and give, and their schemas, are text to the provider. */
function isData(node: Json, key: string, under: string): boolean {
  if (key === 'input') return /tool_use$/.test(node.type);
  if (key === 'args' || key === 'response') return /^function_?(?:call|response)$/i.test(under);
  return key === 'input_schema' || key === 'parameters';
}
