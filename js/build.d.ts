// What scripts/bundle.mjs provides.

declare const RIGSMITH_VERSION: string;

declare module 'rigsmith:wasm' {
  const base64: string;
  export default base64;
}

declare module '*.txt' {
  const text: string;
  export default text;
}
