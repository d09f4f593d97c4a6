// Watches the editor's own Bedrock export, which changes some correct content as it saves.
import { messageOf } from '../../embedded.js';
import { plural } from '../../index.js';
import { on, tell, together } from '../host.js';
import type { Model as Json } from '../source/model.js';
import { writeItem } from '../source/snapshot.js';
import { type Item, locatedAt, sectionOf, spotOf } from '../source/spot.js';
import type { Announcement, Workspace } from '../workspace.js';
import { type Damage, damageToClip, damageToController } from './damage.js';

const SETTING = 'rigsmith_mend_exports';
const SETTING_NAME = 'Mend Bedrock Animations on Export';
const REMEDY = `Turn on "${SETTING_NAME}" in Settings > Export, and save again`;
const MOST_LINES = 6;

function damageTo(workspace: Workspace, item: Item, saved: Json): Damage[] {
  const { engine, originals } = workspace;
  const file = engine && writeItem(item, { originals, purpose: 'play' });
  if (!engine || !file) return [];
  const meant = JSON.parse(file.text)[sectionOf(item)][item.name];
  return item instanceof AnimationController
    ? damageToController(item, meant, saved)
    : damageToClip(engine, item, meant, saved);
}

const lineOf = ({ spot, message }: Pick<Damage, 'spot' | 'message'>): string => `${spot.trail.join(' › ')}\n${message}`;

const announcementOf = ({ spot, message }: Pick<Damage, 'spot' | 'message'>, help: string): Announcement => ({
  finding: { severity: 'warning', message, help, rule: '' },
  located: locatedAt(spot),
});

/** The editor keeps a weight or a condition that a file has as a number, and then throws when it saves it. */
function spellNumbers(controller: AnimationController, json: Json): void {
  for (const state of controller.states) {
    const written = json.animation_controllers?.[controller.name]?.states?.[state.name];
    for (const [list, field] of [
      ['animations', 'blend_value'],
      ['transitions', 'condition'],
    ] as const) {
      for (const [index, entry] of state[list].entries()) {
        const [value] = Object.values(written?.[list]?.[index] ?? {});
        if (['number', 'boolean'].includes(typeof value)) Object.assign(entry, { [field]: String(Number(value)) });
      }
    }
  }
}

export function addExportHook(workspace: Workspace): Deletable {
  const setting = new Setting(SETTING, {
    name: SETTING_NAME,
    description: 'Rigsmith puts back the Molang, commands, transitions and variables that saving would change',
    category: 'export',
    value: false,
  });
  /** Saving is frequent, so each damage interrupts only once. */
  const told = new Set<string>();
  let found: Damage[] = [];
  let unchecked: Announcement[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  const report = (): void => {
    const damage = [...new Map(found.map((one) => [lineOf(one), one])).values()];
    const lines = damage.map(lineOf);
    const announced = [...unchecked, ...(setting.value ? [] : damage.map((one) => announcementOf(one, REMEDY)))];
    [found, unchecked, timer] = [[], [], undefined];
    workspace.announce(announced);
    if (lines.length === 0) return;
    const summary = `${setting.value ? 'Rigsmith mended' : 'Blockbench changed'} ${plural(lines.length, 'value')}`;
    if (setting.value || lines.every((line) => told.has(line))) {
      Blockbench.showQuickMessage(summary, 2500);
      return;
    }
    for (const line of lines) told.add(line);
    const more = lines.length > MOST_LINES ? ['The Problems panel lists them all.'] : [];
    tell(`${summary} while saving`, [...lines.slice(0, MOST_LINES), ...more, `${REMEDY}.`]);
  };

  const inspect = (item: Item, saved: Json): void => {
    if (!Format.id.includes('bedrock')) return;
    try {
      const damage = damageTo(workspace, item, saved);
      if (setting.value) for (const { mend } of damage) mend();
      found.push(...damage);
    } catch (error) {
      // The author's export goes on, whatever happens here.
      const message = 'Rigsmith could not compare this with what Blockbench saved';
      unchecked.push(announcementOf({ spot: spotOf(item), message }, messageOf(error)));
    }
    timer ??= setTimeout(report);
  };

  type OfController = { animation_controller: AnimationController; json: Json };
  return together(
    setting,
    on<{ animation: _Animation; json: Json }>('compile_bedrock_animation', (e) => inspect(e.animation, e.json)),
    on<OfController>('compile_bedrock_animation_controller', (e) => inspect(e.animation_controller, e.json)),
    on<OfController>('load_animation_controller', (e) => spellNumbers(e.animation_controller, e.json)),
    { delete: () => clearTimeout(timer) },
  );
}
