//! The picture reader as a WebAssembly module, which the page fetches when it is first needed.

use wasm_bindgen::prelude::wasm_bindgen;

/// The reply to a request for the picture in `file`.
#[wasm_bindgen]
pub fn call(request: &str, file: &[u8]) -> String {
    sumoku::web::read_picture(request, file)
}
