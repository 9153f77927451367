//! The functions of `merels-api` as a WebAssembly module: JSON in, JSON out, and tables from the
//! host.
//!
//! The host is `js/instance.js`. A module cannot wait for a download, so the host may say that a
//! file is *coming*. The question is then answered as if the file were missing, and the reply says
//! whether that answer is *final*. If it is not, the host asks again when the file has come.
//!
//! **This crate is internal.** `docs/javascript.md` describes the npm package.

mod ahead;
mod engine;
#[cfg(target_arch = "wasm32")]
mod host;

pub use engine::Engine;
