//! The page's main WebAssembly module. The linker keeps only what it calls, which leaves the picture reader out.

use std::cell::RefCell;

use sumoku::web::Engine;
use wasm_bindgen::prelude::wasm_bindgen;

thread_local!(static ENGINE: RefCell<Engine> = RefCell::default());

/// The reply to a request.
#[wasm_bindgen]
pub fn call(request: &str, file: &[u8]) -> String {
    ENGINE.with_borrow_mut(|engine| engine.call(request, file))
}
