// What wasm-bindgen makes of web/src/lib.rs.

interface Engine {
  answer(request: string, bytes: Uint8Array): Promise<string>;
}

declare const wasm_bindgen: {
  (options: { module_or_path: Response }): Promise<unknown>;
  Engine: new (
    askStorage: (method: string, values: unknown[]) => Promise<unknown>,
    address: string,
  ) => Engine;
};
