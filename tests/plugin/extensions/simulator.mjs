// The scene that the Simulator draws on, and the editor's timeline.
import * as THREE from 'three';

export default function (host) {
  const { window } = host;
  const scene = new THREE.Scene();
  Object.assign(window.Animator, { motion_trail: new THREE.Object3D(), onion_skin_object: new THREE.Object3D() });
  host.define({
    THREE,
    Canvas: { ...window.Canvas, scene },
    Timeline: { time: 0, playing: false, ...window.Timeline },
    Transformer: { dragging: false },
    ResizeObserver: class {
      observe() {}
      disconnect() {}
    },
  });

  /** Gives the open project its groups, each as `[name, place in its parent, parent]`. A group's uuid is its name. */
  host.addGroups = (...groups) => {
    const model = new THREE.Object3D();
    scene.clear().add(model);
    window.Project.model_3d = model;
    window.Group.all = groups.map(([name, place = [0, 0, 0], parent]) => {
      const mesh = new THREE.Object3D();
      mesh.rotation.order = 'ZYX';
      mesh.position.set(...place);
      Object.assign(mesh, { fix_position: mesh.position.clone(), fix_rotation: mesh.rotation.clone() });
      (window.OutlinerNode.uuids[parent]?.mesh ?? model).add(mesh);
      window.OutlinerNode.uuids[name] = { name, uuid: name, mesh };
      return window.OutlinerNode.uuids[name];
    });
  };

  /** Where a group's pivot is, by its world matrix as it now stands. */
  host.placeOf = (name) =>
    window.OutlinerNode.uuids[name].mesh.matrixWorld.elements.slice(12, 15).map((x) => Math.round(x * 1e3) / 1e3 + 0);

  /** Where it is while a frame is drawn. */
  host.drawnPlaceOf = (name) => {
    scene.updateMatrixWorld();
    scene.onBeforeRender();
    const place = host.placeOf(name);
    scene.onAfterRender();
    return place;
  };
}
