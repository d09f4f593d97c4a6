// A stand-in for Animated Java, with the habits that could clash with the plugin's: easings that are always registered,
// effect rows that come and go with its projects, and an accessor on Locator. It runs in the page.
export function installAnimatedJava() {
  const id = 'animated-java:format/blueprint';
  const isOpen = () => Format.id === id;
  const codec = new Codec('stand_in_blueprint', {
    compile() {
      const { meta: _, ...model } = Codecs.project.compile({ raw: true });
      const [iron, rust] = Texture.all.map(({ uuid }) => uuid);
      return JSON.stringify({
        ...model,
        meta: { format: id, format_version: '1.10.1' },
        blueprint_settings: { blueprint_id: 'map:golem', target_minecraft_version: '1.21.8' },
        variants: { list: [{ uuid: 'theirs', name: 'theirs', texture_map: { [iron]: rust } }] },
      });
    },
  });
  new ModelFormat(id, { name: 'Blueprint', codec, bone_rig: true, animation_mode: true, locators: true });
  new Property(Blockbench.Keyframe, 'string', 'easing', { condition: isOpen });
  Object.defineProperty(Locator, 'animator', { get: () => (isOpen() ? BoneAnimator : undefined), configurable: true });

  let leave;
  const enter = () => {
    if (!isOpen() || leave) return;
    EffectAnimator.addChannel('function', { name: 'Function', max_data_points: 1 });
    const property = new Property(KeyframeDataPoint, 'string', 'function', { exposed: false });
    leave = () => {
      delete EffectAnimator.prototype.channels.function;
      property.delete();
      leave = undefined;
    };
  };
  for (const event of ['select_project', 'select_format']) Blockbench.on(event, enter);
  Blockbench.on('unselect_project', () => leave?.());
}
