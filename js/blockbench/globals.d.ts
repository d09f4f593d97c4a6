// What Blockbench and the bundler provide, and blockbench-types leaves out.

interface _Keyframe {
  /** Selects its clip, its bone and itself, and scrolls the timeline to it. */
  showInTimeline(): void;
  getBezierLerp(before: _Keyframe, after: _Keyframe, axis: string, share: number): number;
}

interface AnimationControllerState {
  /** Weights, by the share of the blend's time. */
  blend_transition_curve?: Record<string, number>;
}

/** Negates Molang by editing its text. */
declare function invertMolang(molang: string): string;

/** checking/worker.ts, bundled. */
declare module 'rigsmith:worker' {
  const script: string;
  export default script;
}

declare module '*.png' {
  const dataUrl: string;
  export default dataUrl;
}

declare module '*.css' {
  const text: string;
  export default text;
}
