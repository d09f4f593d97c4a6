// What every part of the plugin needs of the editor.
import { messageOf } from '../embedded.js';

export interface PanelOptions {
  id: string;
  name: string;
  /** The name of a Material icon. */
  icon: string;
  /** Text from files only ever goes into {{ }} or an attribute, which make text of it. */
  template: string;
  data: object;
  methods?: object;
  computed?: object;
  components?: object;
  css?: string;
  /** In pixels, at first. */
  height: number;
  /** Where it is at first, unless that is the right bar. Version 4 has no tabs, and ignores `attached_to`. */
  place?: { slot?: 'left_bar'; attached_to?: string; folded?: boolean };
  /** Beside being in Animate mode. */
  condition?: () => boolean;
}

/** Before 5.0, keyframes hold Bedrock's signs, and a plugin has Node's own `require` on the desktop. */
export const isBlockbench4 = (): boolean => Blockbench.isOlderThan('4.99.0');

/** Deletes them last to first. One that throws does not keep the others. */
export function together(...parts: Deletable[]): Deletable {
  return {
    delete() {
      for (const part of parts.splice(0).reverse()) {
        try {
          part.delete();
        } catch (error) {
          console.error(error);
        }
      }
    },
  };
}

/** Version 4 gives nothing to delete for an event. */
export function on<Event>(name: string, listener: (event: Event) => unknown): Deletable {
  Blockbench.on(name as 'undo', listener as () => void);
  return { delete: () => Blockbench.removeListener(name as 'undo', listener as () => void) };
}

export function addPanel(options: PanelOptions): Deletable {
  const { id, name, icon, css, height, place, condition, data, ...component } = options;
  const styles = css ? [Blockbench.addCSS(css)] : [];
  const panel = new Panel(id, {
    name,
    icon,
    condition: { modes: ['animate'], method: condition },
    growable: true,
    resizable: true,
    min_height: 120,
    default_position: {
      slot: 'right_bar',
      float_position: [0, 0],
      float_size: [360, 480],
      height,
      sidebar_index: 9,
      ...place,
    },
    component: { ...component, data: () => data } as never,
  });
  // A new panel is not shown until the editor next lays itself out.
  updateInterfacePanels();
  return together(...styles, panel, { delete: () => panel.inside_vue?.$destroy() });
}

/** Unfolds a panel, and puts it in front of the tabs beside it. */
export function showPanel(id: string): void {
  const panel = Panels[id];
  // Version 4 has no tabs.
  const holder = panel?.getHostPanel?.() ?? panel;
  holder?.selectTab?.(panel);
  holder?.fold(false);
}

/** A message box. The editor's own would read the lines as Markdown and HTML. */
export function tell(title: string, lines: readonly string[]): void {
  const dialog = new Dialog({
    id: 'rigsmith_message',
    title,
    width: 560,
    singleButton: true,
    component: {
      template: '<div class="rigsmith_lines"><p v-for="line in lines">{{ line }}</p></div>',
      data: () => ({ lines }),
    },
  });
  dialog.show();
}

/** Turns a failure of `work`, at once or later, into a message. */
export async function guarded<T>(title: string, work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    tell(title, [messageOf(error)]);
    return undefined;
  }
}

/** Lets the editor draw before long work holds it up. A hidden window draws nothing, so this does not wait for ever. */
export const afterDrawing = (): Promise<void> =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });

/** Without the characters that some system refuses in the name of a file. */
export const asFileName = (name: string): string => name.replace(/[\\/:*?"<>|]/g, '_');

/** Hands a file to the user: a download on the web, and a save dialog on the desktop. */
export function saveFile(name: string, extension: string, type: string, data: string | Uint8Array): void {
  const isText = typeof data === 'string';
  Blockbench.export({
    resource_id: `rigsmith_${extension}`,
    type,
    name,
    extensions: [extension],
    savetype: isText ? 'text' : 'zip',
    content: isText ? data : new Blob([data as Uint8Array<ArrayBuffer>]),
  });
}
