// Works the Simulator panel by clicking. The editor draws too slowly here to wait on playback, so time moves by Step.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { unzipSync } from 'fflate';

const COMMAND = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));

/** The world matrix of each group and null object in the next frame that is drawn, by name: 16 numbers, column by column. */
function matricesOfFrame() {
  const { scene } = Canvas;
  const after = scene.onAfterRender;
  let matrices;
  scene.onAfterRender = (...given) => {
    matrices = Object.fromEntries(
      [...Group.all, ...NullObject.all].map(({ name, mesh }) => [name, [...mesh.matrixWorld.elements]]),
    );
    after.apply(scene, given);
  };
  // The camera sees no layer, which spares the processor the pixels.
  const camera = new THREE.PerspectiveCamera();
  camera.layers.disableAll();
  Preview.selected.renderer.render(scene, camera);
  scene.onAfterRender = after;
  return matrices;
}

export class Simulator {
  /** Brings the panel to the front, and waits until it has something to play. */
  static async of(editor) {
    const panel = await editor.showPanel('rigsmith_simulator');
    await panel.locator('.rigsmith_transport').waitFor();
    return Object.assign(new Simulator(), { editor, panel });
  }

  /** Of a Bedrock project: an entity, a controller or an animation, as the list shows it; and "client" or "server". */
  async choose(subject, side) {
    if (subject) await this.panel.getByLabel('Subject').selectOption({ label: subject });
    if (side) await this.panel.getByLabel('Side').selectOption(side);
  }

  /** "Play", "Pause", "Step", "Restart", "Stop" or "Save Scenario". */
  press(name) {
    return this.panel.locator(`.rigsmith_tool[aria-label="${name}"]`).click();
  }

  async step(ticks = 1) {
    await this.press('Step');
    const button = this.panel.locator('.rigsmith_tool[aria-label=Step]');
    await button.evaluate((element, count) => Array.from({ length: count }, () => element.click()), ticks - 1);
  }

  /** By its label, such as "q.is_on_fire", "main hand", "animation" or "tween duration". A switch takes true or false. */
  async set(label, value) {
    if (typeof value === 'boolean') {
      const flag = this.panel.getByRole('switch', { name: label, exact: true });
      if ((await flag.getAttribute('aria-checked')) !== String(value)) await flag.click();
      return;
    }
    const field = this.panel.getByLabel(label, { exact: true }).first();
    if (await field.evaluate(({ tagName }) => tagName === 'SELECT')) {
      await field.selectOption(value);
    } else {
      await field.fill(String(value));
      await field.press('Enter');
    }
  }

  /** Presses an action, such as "attack" or "tween". The run is paused first, so that the action waits for `step`. */
  async do(label) {
    if (!(await this.read()).shown) await this.step();
    await this.panel.locator('.rigsmith_action').getByText(label, { exact: true }).first().click();
  }

  /** `log` has lines such as "20 command /say hi". `shown`: the model has the simulated pose. */
  read() {
    return this.panel.evaluate((panel) => {
      const texts = (selector, parent = panel) =>
        [...parent.querySelectorAll(selector)].map((node) => node.textContent);
      const rows = [...panel.querySelectorAll('.rigsmith_log li')];
      return {
        tick: Number(texts('.rigsmith_clock')[0]?.match(/\d+/)),
        shown: panel.querySelector('.rigsmith_live') !== null,
        trouble: texts('.rigsmith_trouble')[0],
        states: texts('.rigsmith_is_state .rigsmith_what'),
        clips: texts('.rigsmith_is_clip .rigsmith_what'),
        log: rows.map((row) => texts('.rigsmith_tick, .rigsmith_kind, .rigsmith_what', row).join(' ')),
      };
    });
  }

  /** What the viewport draws, whether that is the simulated pose or the editor's. */
  drawn() {
    return this.editor.page.evaluate(matricesOfFrame);
  }

  /** Saves the run with the dialog's own answers. Gives `{ name, bytes }`. */
  async save() {
    await this.press('Save Scenario');
    return this.editor.download(() => this.editor.page.locator('dialog#rigsmith_save_scenario .confirm_btn').click());
  }
}

/** Runs `rigsmith test` on a folder with what was saved, unpacked if it is a zip, and the files of `beside`. */
export function testSaved({ name, bytes }, beside = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rigsmith-'));
  const files = { ...beside, ...(name.endsWith('.zip') ? unzipSync(bytes) : { [name]: bytes }) };
  for (const [file, data] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), data);
  }
  const { stdout, stderr } = spawnSync(process.execPath, [COMMAND, 'test', folder], { encoding: 'utf8' });
  fs.rmSync(folder, { recursive: true });
  return stdout + stderr;
}
