// Shows a folder's index.html in Chromium. Every request to another origin is aborted.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--enable-unsafe-swiftshader',
];

function findChromium() {
  const onPath = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
  const found = process.env.CHROMIUM || onPath.find((file) => fs.existsSync(file));
  if (!found) throw new Error('chromium is not on PATH; set CHROMIUM to a Chromium or Chrome');
  return found;
}

async function serve(root) {
  const server = http.createServer((request, response) => {
    const file = path.join(root, new URL(request.url, 'http://127.0.0.1').pathname);
    fs.readFile(file, (error, bytes) => {
      response.writeHead(error ? 404 : 200, {
        'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream',
      });
      response.end(bytes);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.unref();
}

/** `prepare` gets the page before it loads. */
export async function openPage(root, prepare = () => {}) {
  const { chromium } = await import('playwright-core');
  const server = await serve(root);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, serviceWorkers: 'block' });
  context.setDefaultTimeout(60_000);
  await context.route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  const page = await context.newPage();
  prepare(page);
  await page.goto(`${origin}/index.html`);
  return { page, close: () => browser.close().finally(() => server.close()) };
}
