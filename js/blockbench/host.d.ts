// What Blockbench and the bundler provide, and blockbench-types leaves out.

interface _Keyframe {
  /** Selects its clip, its bone and itself, and scrolls the timeline to it. */
  showInTimeline(): void;
}

/** Negates Molang by editing its text. */
declare function invertMolang(molang: string): string;

declare module '*.css' {
  const text: string;
  export default text;
}
