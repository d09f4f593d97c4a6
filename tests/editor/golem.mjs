// A generic model for the tests of rigs, and the clicks that several of them make.

/** Runs in the page. `body` holds `arm`, which holds the locator `tip`. `wave` lifts the arm by 16 in a second. */
async function build(format) {
  newProject(Formats[format]);
  Project.name = 'golem';
  const paint = (name, color) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
    Object.assign(canvas.getContext('2d'), { fillStyle: color }).fillRect(0, 0, 16, 16);
    return new Texture({ name }).fromDataURL(canvas.toDataURL()).add(false);
  };
  const textures = [paint('iron.png', '#b8bcc4'), paint('rust.png', '#b5541c'), paint('moss.png', '#4f8f3a')];
  await Promise.all(textures.map(({ img }) => img.decode()));
  const bone = (name, from, to, parent) => {
    const group = new Group({ name, origin: from }).addTo(parent).init();
    new Cube({ name, from, to }).addTo(group).init().applyTexture(textures[0], true);
    return group;
  };
  const arm = bone('arm', [4, 2, -2], [8, 14, 2], bone('body', [-4, 0, -3], [4, 16, 3]));
  new Locator({ name: 'tip', position: [6, 2, 0] }).addTo(arm).init();
  Modes.options.animate.select();
  new Blockbench.Animation({ name: 'idle', length: 1, loop: 'loop', snapping: 20 }).add(false);
  const wave = new Blockbench.Animation({ name: 'wave', length: 1, snapping: 20 }).add(false).select();
  for (const time of [0, 1]) {
    wave.getBoneAnimator(arm).addKeyframe({ channel: 'position', time, data_points: [{ x: 0, y: 16 * time, z: 0 }] });
  }
  wave.getBoneAnimator(arm).addToTimeline();
}

export class Golem {
  constructor(editor) {
    this.editor = editor;
  }

  get page() {
    return this.editor.page;
  }

  /** The plugin's part of the Keyframe panel. */
  get fields() {
    return this.page.locator('#rigsmith_keyframe');
  }

  get dialog() {
    return this.page.locator('dialog:visible').last();
  }

  open(format = 'free') {
    return this.page.evaluate(build, format);
  }

  confirm() {
    return this.dialog.locator('.confirm_btn').click();
  }

  /** In Rig Settings, which is open. `swaps` is from a slot's name to a texture's. */
  async addVariant(name, swaps) {
    await this.dialog.getByRole('button', { name: 'Add variant' }).click();
    await this.dialog.getByLabel('Name').fill(name);
    for (const [slot, label] of Object.entries(swaps)) {
      await this.dialog.getByRole('combobox', { name: slot }).selectOption({ label });
    }
  }

  seek(time) {
    return this.page.evaluate((seconds) => {
      Timeline.setTime(seconds);
      Animator.preview();
    }, time);
  }

  /** Presses the + of a row of the timeline. */
  async addKey(animator, channel, time) {
    await this.seek(time);
    const row = this.page.locator('#timeline_body li.animator', {
      has: this.page.getByText(animator, { exact: true }),
    });
    await row
      .locator('.animator_channel_bar', { hasText: channel })
      .locator('.channel_head .text_button')
      .last()
      .click();
  }

  /** As `shown`, once the plugin has caught up. */
  async shownAt(time) {
    await this.editor.read();
    await this.seek(time);
    return this.shown();
  }

  /** The names of the textures on `body` and `arm`. */
  shown() {
    return this.page.evaluate(() =>
      Cube.all
        .map(({ mesh }) => Texture.all.find((any) => any.getMaterial() === [mesh.material].flat()[0])?.name)
        .join(),
    );
  }

  saved() {
    return this.page.evaluate(() => Codecs.project.compile());
  }

  /** Opens a saved project in a new tab, in Animate mode. */
  load(text) {
    return this.page.evaluate((content) => {
      loadModelFile({ name: 'golem.bbmodel', path: 'golem.bbmodel', content });
      Modes.options.animate.select();
      Animator.animations.at(-1).select();
    }, text);
  }
}
