// Drives Blockbench's web build, from the folder that BLOCKBENCH_DIR names, in Chromium.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, afterEach, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { openPage } from './browser.mjs';

export const PLUGIN = fileURLToPath(new URL('../../dist/rigsmith.js', import.meta.url));
export const skip = !process.env.BLOCKBENCH_DIR && 'BLOCKBENCH_DIR does not name a Blockbench web build';

/** Longer than the plugin waits after an event. The page's timers fire in order, however slow the machine is. */
const SETTLE_MS = 200;

/** Without a graphics card, drawing the model takes a whole core. It is drawn only while `window.drawing` is set. */
function spareTheProcessor() {
  const { render } = Preview.prototype;
  Preview.prototype.render = function () {
    if (window.drawing) render.call(this);
  };
  settings.fps_limit.value = 20;
  Blockbench.addCSS('*, ::before, ::after { transition: none !important; animation: none !important; }');
}

export class Editor {
  /** Uncaught errors that came from the plugin's code. */
  errors = [];

  async start() {
    const root = path.resolve(process.env.BLOCKBENCH_DIR);
    if (!fs.existsSync(path.join(root, 'index.html'))) throw new Error(`BLOCKBENCH_DIR has no index.html: ${root}`);
    const { page, close } = await openPage(root, (opened) => {
      opened.on('dialog', (dialog) => dialog.accept());
      opened.on('pageerror', (error) => error.stack?.includes('rigsmith') && this.errors.push(error.stack));
    });
    Object.assign(this, { page, close });
    await this.page.waitForFunction(() => typeof Blockbench === 'object' && Blockbench.setup_successful);
    await this.page.evaluate(spareTheProcessor);
    this.version = await this.page.evaluate(() => Number.parseInt(Blockbench.version, 10));
    this.panel = this.page.locator('#panel_rigsmith_problems');
  }

  async stop() {
    await this.close?.();
  }

  /** File > Plugins > Load Plugin from File. */
  async install() {
    const { page } = this;
    await this.menu('File', 'plugins_window');
    await this.choose(PLUGIN, () => page.locator('dialog#plugins [toolbar_item=load_plugin]').click());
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
        const loader = window.AnimationCodec?.codecs.bedrock ?? Animator;
        for (const content of texts) loader.loadFile({ path: 'moth.json', content });
      },
      [format, files.map((file) => (typeof file === 'string' ? file : JSON.stringify(file)))],
    );
  }

  /** Opens a menu of the menu bar by its title, and goes through the entries by their ids. */
  async menu(title, ...entries) {
    await this.page.locator('#menu_bar li.menu_bar_point', { hasText: new RegExp(`^${title}$`) }).click();
    for (const [index, id] of entries.entries()) {
      const entry = this.page.locator(`.contextMenu [menu_item=${id}]`);
      await (index + 1 < entries.length ? entry.hover() : entry.click());
    }
  }

  /** Answers the file picker that `action` opens: with a path, a folder, or `{ name, mimeType, buffer }`. */
  async choose(files, action) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), action()]);
    await chooser.setFiles(files);
  }

  /** The name and the bytes of the file that `action` makes the editor save. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
  }

  /** The title and the lines of the plugin's message box, which is then closed. */
  async message() {
    const dialog = this.page.locator('dialog#rigsmith_message:visible');
    const title = await dialog.locator('.dialog_title').textContent();
    const lines = await dialog.locator('p').allTextContents();
    await dialog.locator('.dialog_bar button').first().click();
    return { title, lines };
  }

  /** Unfolds one of the plugin's panels, and folds its others. Returns its locator. */
  async showPanel(id) {
    await this.page.evaluate((shown) => {
      for (const panel of Object.values(Panels).filter((any) => any.id.startsWith('rigsmith_'))) {
        panel.fold(panel.id !== shown);
      }
      const holder = Panels[shown].getHostPanel?.() ?? Panels[shown];
      holder.fold(false);
      holder.selectTab?.(Panels[shown]);
    }, id);
    return this.page.locator(`#panel_${id}`);
  }

  /** `dark` or `light`. */
  theme(name) {
    return this.page.evaluate((wanted) => {
      const ids = wanted === 'dark' ? ['default', 'dark'] : ['default_light', 'light'];
      const theme = CustomTheme.themes.find((any) => ids.includes(any.id));
      if (theme.load) theme.load();
      else CustomTheme.loadTheme(theme);
    }, name);
  }

  /** Of the whole window, or of a locator. */
  async screenshot(file, part = this.page) {
    await this.page.evaluate(() => {
      window.drawing = true;
      for (const preview of Preview.all.filter(({ canvas }) => canvas.isConnected)) preview.render();
      window.drawing = false;
    });
    await part.screenshot({ path: file });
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
      const { node } = Panels.rigsmith_problems;
      do await new Promise((resolve) => setTimeout(resolve, delay));
      while (node.ariaBusy === 'true');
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

/** Gives a suite one editor with the plugin. Each test ends with its projects closed, and fails on an uncaught error. */
export function installForSuite(editor) {
  before(async () => {
    await editor.start();
    await editor.install();
  });
  afterEach(async () => {
    await editor.closeProjects();
    assert.deepEqual(editor.errors, []);
  });
  after(() => editor.stop());
}
