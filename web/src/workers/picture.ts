import { expose } from "comlink";
import init, { call } from "../../generated/picture";
import type { Library } from "../engine/protocol";

const library: Library = {
  async load(module) {
    await init({ module_or_path: module });
  },
  call,
};

expose(library);
