// Builds small rigs. A node's uuid is its name.
import { engine, sources } from './helpers.mjs';

const IMAGE =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR42mNoSHAAAAKEASFXNm5OAAAAAElFTkSuQmCC';

export const texture = (name, more) => ({ uuid: name, name: `${name}.png`, source: IMAGE, ...more });

/** A group with one cube at its pivot. `children` are groups and elements. */
export const bone = (name, fields = {}, ...children) => {
  const [x, y, z] = fields.origin ?? [0, 0, 0];
  const cube = { from: [x, y, z], to: [x + 2, y + 2, z + 2], faces: { up: { uv: [0, 0, 2, 2], texture: 0 } } };
  return group(name, fields, element(`${name}_cube`, 'cube', cube), ...children);
};
export const group = (name, fields = {}, ...children) => ({ uuid: name, name, ...fields, children });
export const element = (name, type, fields) => ({ uuid: name, name, type, ...fields });

/** `points` are one or two [x, y, z], or other data points. */
export const key = (channel, time, points, more) => ({
  channel,
  time,
  interpolation: 'linear',
  data_points: (typeof points[0] === 'object' ? points : [points]).map((point) =>
    Array.isArray(point) ? { x: point[0], y: point[1], z: point[2] } : point,
  ),
  ...more,
});

/** `animators` maps a node to its keyframes, or to a whole animator. */
export const animation = (name, length, animators = {}, more = {}) => ({
  name,
  length,
  loop: 'once',
  animators: Object.fromEntries(
    Object.entries(animators).map(([node, given]) => [
      node,
      { name: node, ...(Array.isArray(given) ? { keyframes: given } : given) },
    ]),
  ),
  ...more,
});

function rig(meta, nodes, animations, more) {
  const elements = [];
  const groups = [];
  const outline = ({ children, ...node }) => {
    (children ? groups : elements).push(node);
    return children ? { uuid: node.uuid, children: children.map(outline) } : node.uuid;
  };
  const outliner = nodes.map(outline);
  return { meta, elements, groups, outliner, textures: [texture('skin')], animations, ...more };
}

export const blueprint = (nodes, animations = [], { version = '1.11.0', ...more } = {}) =>
  rig({ format: 'animated-java:format/blueprint', format_version: version }, nodes, animations, more);

export const bbmodel = (nodes, animations = [], { version = '5.0', format = 'free', ...more } = {}) =>
  rig({ model_format: format, format_version: version }, nodes, animations, more);

export const fileNameOf = (json) => (json.meta.format ? 'rig.ajblueprint' : 'rig.bbmodel');
export const open = (json) => engine.open(sources({ [fileNameOf(json)]: json }));

/** The first animation. */
export const baked = (json, options) => Object.values(open(json).bake(options).animations)[0];

/** Where a matrix puts its node, in the editor's pixels and axes. */
export const placeOf = (matrix) => [-16 * matrix[3], 16 * matrix[7], -16 * matrix[11]];
