/** The client is the side that has a pose. */
const SIDES = ['client', 'server'];
const controllersOfProject = () => (Format.animation_controllers ? Project.animation_controllers : []).filter(({ states }) => states.length > 0);
const playsOf = (controllers) => controllers.flatMap(({ states }) => states.flatMap(({ animations }) => animations));
/** The editor links a state's short name to a clip, as an entity file would. The core finds the obvious ones itself. */
function linksOf(controllers) {
    const names = new Map(Animator.animations.map(({ uuid, name }) => [uuid, name]));
    const links = playsOf(controllers).flatMap(({ key, animation }) => {
        const name = names.get(animation);
        const namesakes = [...names.values()].filter((other) => other.endsWith(`.${key}`));
        return key && name && (namesakes.length !== 1 || namesakes[0] !== name) ? [`${key}=${name}`] : [];
    });
    return [...new Set(links)];
}
function partsOfProject() {
    const controllers = controllersOfProject();
    const links = linksOf(controllers);
    const played = playsOf(controllers).map(({ key }) => `.${key}`);
    const isClip = (end) => Animator.animations.some(({ name }) => name.endsWith(end));
    const outermost = controllers.filter(({ name }) => !played.some((end) => name.endsWith(end) && !isClip(end)));
    const subject = (group, key, label, parts) => ({
        key,
        label,
        group,
        entity: parts.join(','),
        sides: SIDES,
    });
    const together = subject('Controllers', 'controllers', 'All controllers', [
        ...outermost.map(({ name }) => name),
        ...links,
    ]);
    return [
        ...(outermost.length > 1 ? [together] : []),
        ...controllers.map(({ uuid, name }) => subject('Controllers', uuid, name, [name, ...links])),
        ...Animator.animations.map(({ uuid, name }) => subject('Animations', uuid, name, [name])),
    ];
}
/** Whether an entity seems to be the one that is open: demo:moth for geometry.moth, or for animation.moth.fly. */
function fitsProject({ entity }) {
    const short = `.${entity.split(':').at(-1)}.`;
    const names = [
        Project.model_identifier,
        ...[...Animator.animations, ...controllersOfProject()].map(({ name }) => name),
    ];
    return names.some((name) => `.${name}.`.includes(short));
}
/** The one to begin with comes first. */
export function subjectsOf(project, target) {
    const playables = project.playables().filter(({ player }) => player === target);
    const isStill = ({ animations, variants }) => animations.length === 0 && variants.length < 2;
    if (target === 'rig' && project.rigs().every(isStill))
        return [];
    if (target !== 'bedrock') {
        const label = target === 'moves' ? 'Moves pack' : 'Rig';
        return playables.slice(0, 1).map(({ entity }) => ({ key: target, label, group: '', entity, sides: [] }));
    }
    const entities = [...new Set(playables.map(({ entity }) => entity))].sort().map((entity) => {
        const sides = SIDES.filter((side) => playables.some((each) => each.entity === entity && each.side === side));
        return { key: entity, label: entity, group: 'Entities of the pack', entity, sides };
    });
    const fitting = new Set(entities.length === 1 ? entities : entities.filter(fitsProject));
    const others = entities.filter((entity) => !fitting.has(entity));
    const group = fitting.size > 0 ? 'Other entities' : 'Entities of the pack';
    return [...fitting, ...partsOfProject(), ...others.map((entity) => ({ ...entity, group }))];
}
