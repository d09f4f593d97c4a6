// Paints the Moves Player's texture. Each side of the body has a colour of its own, so that a pose is easy to read.
import { BOXES, SKIN_SIZE } from './player-model.js';
const SKIN = '#d9a77e';
const HAIR = '#4a3426';
const BOOTS = '#33363d';
const RIGHT = '#d1603d';
const LEFT = '#3f88c5';
const LEATHER = '#6b4a2b';
/** Colours a box down to the row `split`, and the rest, with its underside, in `lower`. */
function paintBox(pen, box, upper, split, lower) {
    if (!box)
        return;
    const [u, v] = box.uv;
    const [width, height, depth] = box.size;
    const around = 2 * (width + depth);
    pen(upper, u + depth, v, width, depth);
    pen(lower, u + depth + width, v, width, depth);
    pen(upper, u, v + depth, around, split);
    pen(lower, u, v + depth + split, around, height - split);
}
function paintFace(pen) {
    pen(HAIR, 0, 10, 4, 4);
    pen(HAIR, 20, 10, 12, 4);
    for (const x of [9, 13])
        pen('#ffffff', x, 12, 2, 1);
    for (const x of [10, 13])
        pen('#2c3e50', x, 12, 1, 1);
    pen('#a3684a', 11, 14, 2, 1);
}
/** A PNG, as a data URL. */
export function paintSkin() {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = SKIN_SIZE;
    const context = canvas.getContext('2d');
    const pen = (color, ...rectangle) => {
        if (context)
            Object.assign(context, { fillStyle: color }).fillRect(...rectangle);
    };
    paintBox(pen, BOXES.head[0], HAIR, 2, SKIN);
    paintFace(pen);
    paintBox(pen, BOXES.body[0], '#d8d4c8', 10, LEATHER);
    paintBox(pen, BOXES.right_arm[0], RIGHT, 8, SKIN);
    paintBox(pen, BOXES.left_arm[0], LEFT, 8, SKIN);
    paintBox(pen, BOXES.right_leg[0], '#8f4630', 9, BOOTS);
    paintBox(pen, BOXES.left_leg[0], '#315f88', 9, BOOTS);
    for (const { name, uv } of BOXES.right_item)
        pen(name === 'blade' ? '#c9d3da' : LEATHER, uv[0] - 1, uv[1] - 1, 4, 4);
    return canvas.toDataURL();
}
