// Drives Blockbench's web build, from the folder that BLOCKBENCH_DIR names, in Chromium.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const PLUGIN = fileURLToPath(new URL('../../dist/rigsmith.js', import.meta.url));
export const skip = !process.env.BLOCKBENCH_DIR && 'BLOCKBENCH_DIR does not name a Blockbench web build';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--enable-unsafe-swiftshader',
];
/** Longer than the plugin waits after an event. The page's timers fire in order, however slow the machine is. */
const SETTLE_MS = 200;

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

export class Editor {
  /** Uncaught errors that came from the plugin's code. */
  errors = [];

  async start() {
    const root = path.resolve(process.env.BLOCKBENCH_DIR);
    if (!fs.existsSync(path.join(root, 'index.html'))) throw new Error(`BLOCKBENCH_DIR has no index.html: ${root}`);
    const { chromium } = await import('playwright-core');
    this.server = await serve(root);
    const origin = `http://127.0.0.1:${this.server.address().port}`;
    this.browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
    const context = await this.browser.newContext({ viewport: { width: 1280, height: 900 }, serviceWorkers: 'block' });
    context.setDefaultTimeout(60_000);
    await context.route(
      (url) => url.origin !== origin,
      (route) => route.abort(),
    );
    this.page = await context.newPage();
    this.page.on('dialog', (dialog) => dialog.accept());
    this.page.on('pageerror', (error) => error.stack?.includes('rigsmith') && this.errors.push(error.stack));
    await this.page.goto(`${origin}/index.html`);
    await this.page.waitForFunction(() => window.Blockbench?.setup_successful);
    this.panel = this.page.locator('#panel_rigsmith_problems');
  }

  async stop() {
    await this.browser?.close();
    this.server?.close();
  }

  /** File > Plugins > Load Plugin from File. */
  async install() {
    const { page } = this;
    await page.locator('#menu_bar li', { hasText: /^File$/ }).click();
    await page.locator('.contextMenu [menu_item=plugins_window]').click();
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.locator('dialog#plugins [toolbar_item=load_plugin]').click(),
    ]);
    await chooser.setFiles(PLUGIN);
    await page.waitForFunction(() => Panels.rigsmith_problems?.node.textContent.includes('Starting') === false);
    await page.evaluate(() => Dialog.open?.close());
  }

  /** Opens a new tab in Animate mode, with the bones `body` and `wing`, and imports the files into it. */
  async open(format, ...files) {
    await this.page.evaluate(
      ([id, texts]) => {
        newProject(Formats[id]);
        for (const name of ['body', 'wing']) new Group({ name }).init();
        Modes.options.animate.select();
        for (const content of texts) AnimationCodec.codecs.bedrock.loadFile({ path: 'moth.json', content });
      },
      [format, files.map((file) => (typeof file === 'string' ? file : JSON.stringify(file)))],
    );
  }

  closeProjects() {
    return this.page.evaluate(async () => {
      for (const project of [...ModelProject.all]) await project.close(true);
    });
  }

  /** Replaces the text of a Molang field from the keyboard, and leaves the field. */
  async type(selector, text) {
    const field = this.page.locator(`${selector} [contenteditable]`).first();
    await field.click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.type(text);
    await field.blur();
  }

  /** What the panel shows, once it has caught up. */
  read() {
    return this.page.evaluate(async (delay) => {
      await new Promise((resolve) => setTimeout(resolve, delay));
      const { node } = Panels.rigsmith_problems;
      const text = (parent, selector) => parent.querySelector(selector)?.textContent;
      const problems = [...node.querySelectorAll('.rigsmith_problem')].map((row) => ({
        severity: row.querySelector('i').title,
        rule: text(row, '.rigsmith_rule'),
        message: text(row, '.rigsmith_message'),
        help: text(row, '.rigsmith_help'),
        trail: text(row, '.rigsmith_trail'),
        excerpt: text(row, '.rigsmith_excerpt'),
        marked: text(row, 'mark'),
      }));
      return { notice: text(node, '.rigsmith_title'), problems };
    }, SETTLE_MS);
  }
}
